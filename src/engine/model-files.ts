import { savedModelOf, savedModelSummary, tooLargeToSave } from '../core/export/save-model';
import { parseSavedModel, savedModelText, type SavedModel, type TextHash } from '../core/predict/saved-model';
import { Fault } from '../core/problem';
import type { Analysis } from '../core/report/build/analysis';
import type { SavedModelSummary } from '../core/report/scoring';
import { LIMITS, megabytes } from '../core/table/limits';
import type { TaskContext } from '../core/task-context';
import type { Calls } from '../protocol/calls';
import { hashOf } from './export';
import type { Files } from './ports/platform';
import { byteChunks, readBytes, type ReadFile } from './ports/sources';

const textHash =
  (files: Files): TextHash =>
  (text) =>
    files.sha256(byteChunks(files, { path: '', text }));

export async function openModel(files: Files, path: string): Promise<SavedModel> {
  const name = files.name(path);
  const bytes = await files.size(path);
  if (bytes > LIMITS.savedModelBytes) {
    const limit = megabytes(LIMITS.savedModelBytes);
    throw new Fault(`${name} is ${megabytes(bytes)}, and no saved model is over ${limit}. Choose another file.`);
  }
  return parseSavedModel(new TextDecoder().decode(await readBytes(files, { path })), name, textHash(files));
}

/** `read` holds the data file and any test file. */
export async function saveModel(
  files: Files,
  analysis: Analysis,
  read: ReadFile[],
  { model, configText, out }: Calls['saveModel']['input'],
  context: TaskContext,
): Promise<SavedModelSummary> {
  const origin = { form: read[0].table, sha256: await hashOf(files, read[0]), configText };
  const saved = await savedModelOf(analysis, model, origin, context);
  const content = new TextEncoder().encode(await savedModelText(saved, textHash(files)));
  if (content.length > LIMITS.savedModelBytes) throw tooLargeToSave(saved.model.name);
  const inputs = read.map(({ source }) => source.path);
  await files.write(out, content, inputs);
  return savedModelSummary(saved);
}
