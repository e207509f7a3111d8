import fs from 'node:fs/promises';

/** Differs whenever the file has been written, replaced, made or deleted. */
export async function stampOf(path: string): Promise<string> {
  const stats = await fs.stat(path, { bigint: true }).catch(() => undefined);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : 'absent';
}

/** The files that a fit depends on, each as it stood just before it was read. */
export class Stamps {
  private readonly stamps = new Map<string, string>();
  private readonly unsaved: string[] = [];

  constructor(private readonly isUnsaved: (path: string) => boolean) {}

  async add(path: string): Promise<void> {
    this.stamps.set(path, await stampOf(path));
    if (this.isUnsaved(path)) this.unsaved.push(path);
  }

  get paths(): string[] {
    return [...this.stamps.keys()];
  }

  /** Typing changes nothing until it is saved, but throwing away unsaved text that was read does. */
  async changed(): Promise<boolean> {
    const changes = await Promise.all([...this.stamps].map(async ([path, stamp]) => stamp !== (await stampOf(path))));
    return changes.includes(true) || !this.unsaved.every(this.isUnsaved);
  }
}
