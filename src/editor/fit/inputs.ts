import { isEqual } from 'es-toolkit';
import { comparedModels } from '../../core/config/compared';
import { parseConfig } from '../../core/config/parse';
import { Fault } from '../../core/problem';
import { findConfig, refuseOtherData, type ConfigReader, type ConfigText } from '../../platform/find-config';
import { fileName, folderOf, locationText, resolvePath, sameLocation } from '../../platform/locations';
import type { Job, Source } from '../../protocol/calls';
import type { Identity } from '../../protocol/panel-messages';
import type { StampReader, Stamps } from '../workspace/stamps';

/** A table, with its config's path when that is not the config that the table would find by itself. */
export interface Subject {
  data: string;
  config?: string;
}

/** These give unsaved text where there is any. */
export interface Readers extends ConfigReader, StampReader {
  sourceOf(path: string): Source;
}

/** What a run has read so far, whether or not it comes to a report. */
export interface Inputs {
  stamps: Stamps;
  data: string;
  /** The test file, under `file` validation. */
  test?: string;
  config?: ConfigText;
  /** The config's `csv.encoding`. */
  encoding?: string;
}

export async function subjectFor(data: string, config: string | undefined, reader: ConfigReader): Promise<Subject> {
  return sameLocation((await findConfig(data, reader))?.path, config) ? { data } : { data, config };
}

/** A config that was named and is gone counts as empty. */
export async function configOf({ data, config }: Subject, reader: ConfigReader): Promise<ConfigText | undefined> {
  return config ? { path: config, text: (await reader.readConfig(config)) ?? '' } : findConfig(data, reader);
}

export const tablesIn = ({ data, test }: Inputs) => (test === undefined ? [data] : [data, test]);

/** Whether two jobs differ only in their thresholds and in which models they ask for. */
export function sharesFits(...jobs: [Job, Job]): boolean {
  const [first, second] = jobs.map(({ data, test, config }) => ({
    data,
    test,
    config: { ...config, threshold: null, model: null, models: null, variants: null, alwaysRun: null },
  }));
  return isEqual(first, second);
}

/** Reads the config into a job, and fills in `inputs` on the way. */
export async function readJob(
  { data, config: named }: Subject,
  mode: Identity['mode'],
  inputs: Inputs,
  { files, readConfig, sourceOf }: Readers,
): Promise<{ job: Job; config: ConfigText }> {
  const { stamps } = inputs;
  const source = sourceOf(data);
  if (!(await stamps.add(data))) {
    throw new Fault(
      `${locationText(data)} has been moved or deleted. Restore it, or run "Fit classifier" where it is now.`,
    );
  }
  const read = async (file: string) => {
    await stamps.add(file);
    return readConfig(file);
  };
  const found = named ? { path: named, text: await read(named) } : await findConfig(data, { files, readConfig: read });
  inputs.config = found?.text === undefined ? undefined : { path: found.path, text: found.text };
  if (!inputs.config) {
    throw new Fault(`The config of ${fileName(data)} is gone. Restore it, or run "Fit classifier" to start anew.`);
  }

  const config = parseConfig(inputs.config.text);
  inputs.encoding = config.csv.encoding;
  await refuseOtherData(files, inputs.config.path, config, data);
  const configFolder = folderOf(inputs.config.path);
  const models = mode === 'fit' ? { models: [config.model] } : comparedModels(config);
  const job: Job = { data: source, config, configFolder, ...models };
  if (config.validation.method === 'file') {
    inputs.test = resolvePath(configFolder, config.validation.test);
    job.test = sourceOf(inputs.test);
    await stamps.add(inputs.test);
  }
  return { job, config: inputs.config };
}
