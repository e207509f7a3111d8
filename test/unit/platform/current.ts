// The platform under test: Node's, or the in-memory one in the project that has no shared memory.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { ThreadPool } from '../../../src/engine/pool/thread-pool';
import { nodePlatform } from '../../../src/platform/node/platform';
import { inMemoryPlatform } from './in-memory';

function onDisk() {
  let root;
  let writes = 0;
  afterAll(() => root && fs.rmSync(root, { recursive: true }));
  return {
    platform: nodePlatform(path.resolve('dist')),
    newFolder: () => fs.mkdtempSync(path.join((root ??= fs.mkdtempSync(path.join(os.tmpdir(), 'classify-'))), 'f')),
    put(file, content) {
      fs.writeFileSync(file, content);
      // Two writes within one tick of the disk's clock must still differ.
      fs.utimesSync(file, ++writes, writes);
    },
    get: (file) => fs.readFileSync(file),
    list: (folder) => fs.readdirSync(folder),
    remove: (file) => fs.rmSync(file),
  };
}

function inMemory() {
  let folders = 0;
  return { ...inMemoryPlatform(), newFolder: () => `memory:/folder-${++folders}` };
}

const store = typeof SharedArrayBuffer === 'undefined' ? inMemory() : onDisk();

export const { platform } = store;
export const reader = { files: platform.files, pool: new ThreadPool(platform) };

/** A new folder on the platform, which holds `contents` by name. */
export function folderWith(contents = {}) {
  const folder = store.newFolder();
  const at = (name) => platform.files.resolve(folder, name);
  const save = (name, content) => (store.put(at(name), content), { path: at(name) });
  for (const [name, content] of Object.entries(contents)) save(name, content);
  return {
    folder,
    at,
    save,
    text: (name) => Buffer.from(store.get(at(name))).toString(),
    list: () => store.list(folder).sort(),
    remove: (name) => store.remove(at(name)),
  };
}
