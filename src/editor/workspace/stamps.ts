import { ABSENT, type FileStore } from '../../platform/file-store';

export interface StampReader {
  files: FileStore;
  unsavedVersion(path: string): number | undefined;
}

/** The files that a fit depends on, each as it stood just before it was read. */
export class Stamps {
  private readonly read = new Map<string, { stamp: string; version: number | undefined }>();

  constructor(private readonly reader: StampReader) {}

  /** False when there is no such file, on disk or unsaved. */
  async add(path: string): Promise<boolean> {
    const version = this.reader.unsavedVersion(path);
    const stamp = await this.reader.files.stamp(path);
    this.read.set(path, { stamp, version });
    return stamp !== ABSENT || version !== undefined;
  }

  get paths(): string[] {
    return [...this.read.keys()];
  }

  /** Typing changes nothing until it is saved, but throwing away unsaved text that was read does. */
  async changed(paths = this.paths): Promise<boolean> {
    const changes = paths.map(async (path) => {
      const then = this.read.get(path);
      if (then?.stamp !== (await this.reader.files.stamp(path))) return true;
      return then.version !== undefined && this.reader.unsavedVersion(path) === undefined;
    });
    return (await Promise.all(changes)).includes(true);
  }

  /** Whether the file has unsaved edits that were not read. */
  edited(path: string): boolean {
    const version = this.reader.unsavedVersion(path);
    return version !== undefined && version !== this.read.get(path)?.version;
  }
}
