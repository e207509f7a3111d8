import { decodedConfig } from '../core/config/written';
import { snapshotOf } from '../core/export/page/snapshot';
import { Fault } from '../core/problem';
import type { Analysis } from '../core/report/build/analysis';
import type { Snapshot } from '../core/report/questions';
import type { TaskContext } from '../core/task-context';
import type { Calls } from '../protocol/calls';
import { arraysHash, fileHash, textHash } from './hashes';
import type { Files } from './ports/platform';
import { readBytes, refuseUnsaved, type ReadFile } from './ports/sources';

function bytesIfThere(files: Files, path: string): Promise<Uint8Array | undefined> {
  return readBytes(files, { path }).catch((error: unknown) => {
    if (error instanceof Fault) return undefined;
    throw error;
  });
}

/** The config's file, if that holds the very text that was used. Otherwise the text is hashed. */
async function configInput(files: Files, text: string, path?: string): Promise<Snapshot['inputs'][number]> {
  const bytes = path === undefined ? undefined : await bytesIfThere(files, path);
  const isSaved = bytes && decodedConfig(bytes) === text;
  const sha256 = await (isSaved ? arraysHash(files, [bytes]) : textHash(files, text));
  return { role: 'Config', ...(isSaved && { file: files.name(path!) }), sha256 };
}

/** `read` holds the data file and any test file. */
export async function exportSnapshot(
  files: Files,
  analysis: Analysis,
  read: ReadFile[],
  input: Calls['snapshot']['input'],
  context: TaskContext,
): Promise<Snapshot> {
  read.forEach(refuseUnsaved);
  const inputs: Snapshot['inputs'] = [];
  for (const [i, file] of read.entries())
    inputs.push({ role: i ? 'Test file' : 'Table', file: file.table.file, sha256: await fileHash(files, file) });
  inputs.push(await configInput(files, input.configText, input.configPath));
  const date = new Date().toLocaleDateString('en-GB', { dateStyle: 'long' });
  return { ...(await snapshotOf(analysis, input, context)), date, inputs };
}
