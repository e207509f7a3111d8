import { ABSENT, stampOf } from '../../platform/node/stamp';

/** The files that a fit depends on, each as it stood just before it was read. */
export class Stamps {
  private readonly read = new Map<string, { stamp: string; version: number | undefined }>();

  constructor(private readonly unsavedVersion: (path: string) => number | undefined) {}

  /** False when there is no such file, on disk or unsaved. */
  async add(path: string): Promise<boolean> {
    const version = this.unsavedVersion(path);
    const stamp = await stampOf(path);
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
      if (then?.stamp !== (await stampOf(path))) return true;
      return then.version !== undefined && this.unsavedVersion(path) === undefined;
    });
    return (await Promise.all(changes)).includes(true);
  }

  /** Whether the file has unsaved edits that were not read. */
  edited(path: string): boolean {
    const version = this.unsavedVersion(path);
    return version !== undefined && version !== this.read.get(path)?.version;
  }
}
