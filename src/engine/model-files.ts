import { savedModelOf, savedModelSummary, tooLargeToSave } from '../core/export/save-model';
import { toUtf8 } from '../core/text/utf8';
import { parseSavedModel, savedModelText, type SavedModel } from '../core/predict/saved-model';
import { Fault } from '../core/problem';
import type { Analysis } from '../core/report/build/analysis';
import type { SavedModelSummary } from '../core/report/saved-summary';
import { LIMITS, megabytes } from '../core/table/limits';
import type { TaskContext } from '../core/task-context';
import type { Calls } from '../protocol/calls';
import { fileHash, textHash } from './hashes';
import type { Files } from './ports/platform';
import { pathsOf, readBytes, refuseUnsaved, type ReadFile } from './ports/sources';

export async function openModel(files: Files, path: string): Promise<SavedModel> {
  const name = files.name(path);
  const bytes = await files.size(path);
  if (bytes > LIMITS.savedModelBytes) {
    const limit = megabytes(LIMITS.savedModelBytes);
    throw new Fault(`${name} is ${megabytes(bytes)}, and no saved model is over ${limit}. Choose another file.`);
  }
  return parseSavedModel(new TextDecoder().decode(await readBytes(files, { path })), name, (text) =>
    textHash(files, text),
  );
}

/** `read` holds the data file and any test file. */
export async function saveModel(
  files: Files,
  analysis: Analysis,
  read: ReadFile[],
  { model, configText, out }: Calls['saveModel']['input'],
  context: TaskContext,
): Promise<SavedModelSummary> {
  refuseUnsaved(read[0]);
  const origin = { form: read[0].table, sha256: await fileHash(files, read[0]), configText };
  const saved = await savedModelOf(analysis, model, origin, context);
  const content = toUtf8(await savedModelText(saved, (text) => textHash(files, text)));
  if (content.length > LIMITS.savedModelBytes) throw tooLargeToSave(saved.model.name);
  await files.write(out, content, pathsOf(read));
  return savedModelSummary(saved);
}
