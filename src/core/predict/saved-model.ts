// The saved model's file. Every later release must read what this writes: see docs/export.md.
import * as z from 'zod';
import { MODEL_NAMES } from '../models/registry';
import { Fault, type Json } from '../problem';
import { readableJson } from '../text/readable-json';
import { columnType, derivedFormulas } from './derived-inputs';
import type { FittedModel } from './fitted-model';
import { modelInputs, type ModelInputs } from './inputs';
import { modelFromJson, modelToJson, sourceColumns } from './model-json';

const FORMAT = 'classify-csv model';
/** Format 2 adds formulas to format 1. Format 3 adds what reasons need, and a variant's name. */
const FORMAT_VERSION = 3;

const count = z.int().min(0);

/** Where a model came from, and how it did. Scoring needs none of it. */
const provenance = z.object({
  date: z.iso.datetime(),
  data: z.object({ file: z.string(), sha256: z.string() }),
  config: z.record(z.string(), z.unknown()),
  variantName: z.string().optional(),
  variant: z.string().optional(),
  validation: z.object({
    label: z.string(),
    /** False for training error. */
    heldOut: z.boolean(),
    confusion: z.array(z.array(count)),
    metrics: z.record(z.string(), z.number().nullable()),
    intervals: z.record(z.string(), z.tuple([z.number(), z.number()])),
  }),
});

export interface SavedModel extends z.output<typeof provenance> {
  inputs: ModelInputs;
  model: FittedModel;
}

/** The SHA-256 of a text, in hex. */
type TextHash = (text: string) => Promise<string>;

export async function savedModelText(saved: SavedModel, hash: TextHash): Promise<string> {
  const { model, ...rest } = saved;
  const compact = JSON.stringify({
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    ...rest,
    model: modelToJson(model),
  });
  const content = JSON.parse(compact) as Record<string, Json>;
  return `${readableJson({ ...content, checksum: await hash(compact) })}\n`;
}

/** Throws unless the parts agree on the columns and the classes. */
function checkAgreement({ model, inputs, validation }: SavedModel) {
  const { features, classCounts, derived, derivedResponse, response } = inputs;
  const needed = sourceColumns(model);
  const isSame = ({ name, type }: (typeof features)[number], j: number) =>
    needed[j].name === name && needed[j].type === type;
  const made = new Map(
    (derived ? derivedFormulas(derived) : []).map(({ name, formula }) => [name, columnType(formula)]),
  );
  const agree =
    features.length === needed.length &&
    features.every(isSame) &&
    features.every(({ name, type }) => (made.get(name) ?? type) === type) &&
    (!derivedResponse || derivedFormulas(derivedResponse).some(({ name }) => name === response));
  if (!agree) throw new Fault("its inputs are not its model's");
  if (
    [classCounts, validation.confusion, ...validation.confusion].some(({ length }) => length !== model.classes.length)
  ) {
    throw new Fault('its counts do not match its classes');
  }
}

function contentOf(json: Record<string, unknown>): SavedModel {
  const { data, error } = provenance.extend({ inputs: modelInputs }).safeParse(json);
  if (error) throw new Fault(`${error.issues[0].path.join('.')} is not valid`);
  const saved = { ...data, model: modelFromJson(json.model) };
  checkAgreement(saved);
  return saved;
}

/** Checks all of a file's text, and throws a Fault that names the `file` unless it is a whole model of a known format. */
export async function parseSavedModel(text: string, file: string, hash: TextHash): Promise<SavedModel> {
  const foreign = new Fault(`${file} is not a model saved by Classify CSV. Choose one, such as churn.model.json.`);
  const damaged = (cause: string) => new Fault(`${file} is damaged: ${cause}. Restore it, or save the model again.`);
  let json: Record<string, unknown> | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    throw text.includes(FORMAT) || text.trim() === '' ? damaged('it is cut short, or is not valid JSON') : foreign;
  }
  if (json?.format !== FORMAT) throw foreign;
  const { checksum, ...content } = json;
  const { formatVersion } = content;
  if (typeof formatVersion === 'number' && formatVersion > FORMAT_VERSION) {
    throw newerRelease(file, `is in format ${formatVersion}, and this release reads up to ${FORMAT_VERSION}`);
  }
  try {
    if (!z.int().min(1).safeParse(formatVersion).success) throw new Fault('its formatVersion is not valid');
    if (checksum !== (await hash(JSON.stringify(content)))) throw new Fault('it has changed since it was saved');
    const name = z.object({ name: z.string() }).safeParse(content.model).data?.name;
    if (name === undefined || MODEL_NAMES.some((known) => known === name)) return contentOf(content);
  } catch (error) {
    if (error instanceof RangeError) throw damaged('it is nested too deeply');
    throw error instanceof Fault ? damaged(error.message) : error;
  }
  throw newerRelease(file, 'holds a kind of model that this release lacks');
}

function newerRelease(file: string, cause: string): Fault {
  return new Fault(`${file} ${cause}. It was saved by a newer release: update Classify CSV.`);
}
