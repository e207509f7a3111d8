// The variants in `models`: a model under a name of its own, with options over those of its section.
import { range } from '../math/vector';
import { isModelName, idKey, type ModelId, type ModelIdentity } from '../models/identity';
import { MODEL_NAMES, MODEL_TITLES, type ModelName, type ModelSections } from '../models/registry';
import type { ConfigEdit, ConfigPath, Fix, Json, Problem } from '../problem';
import { quote, shortened } from '../text/wording';

const MOST_VARIANTS = 12;

type WrittenOptions = Record<string, Json>;

export interface Variant extends ModelIdentity {
  /** Where it stands in the config. */
  path: ConfigPath;
  /** The options that it sets itself. */
  written: WrittenOptions;
  /** Those, over its model's section. */
  section: ModelSections[ModelName];
  /** True when the config's `model` holds a name that was made from the options, and so must change with them. */
  followsOptions: boolean;
}

/** An item of `models`, as it is written and as the schema read it, with every default filled in. */
export interface ModelItem {
  path: ConfigPath;
  written: Json;
  parsed: ModelName | { name?: string; model: ModelName };
}

/** "k = 1" */
export function optionText(key: string, value: unknown): string {
  const shown = (one: unknown) => (typeof one === 'number' ? String(Number(one.toPrecision(6))) : String(one));
  return `${key} = ${typeof value === 'object' && value ? Object.values(value).map(shown).join('/') : shown(value)}`;
}

/** "KNN (k = 1)", or the plain model's name where there is no option. */
function madeName(model: ModelName, written: WrittenOptions): ModelId {
  const options = Object.entries(written).map(([key, value]) => optionText(key, value));
  return options.length > 0 ? `${MODEL_TITLES[model]} (${options.join(', ')})` : model;
}

/** A variant takes its model's colour if no other model has, and else the first that is free. */
function colored(variants: Variant[], ids: ModelId[]): Variant[] {
  const taken = new Set(ids.filter(isModelName).map((name) => MODEL_NAMES.indexOf(name)));
  return variants.map((variant) => {
    const choices = [MODEL_NAMES.indexOf(variant.model), ...range(MODEL_NAMES.length + MOST_VARIANTS)];
    const colorIndex = choices.find((index) => !taken.has(index))!;
    taken.add(colorIndex);
    return { ...variant, colorIndex };
  });
}

/** The ids that `models` lists, and the variants among them. `refuse` throws. */
export function modelsOf(
  items: ModelItem[],
  config: ModelSections & { model: ModelId },
  refuse: (message: string, path: ConfigPath, fixes?: Fix[]) => never,
): { models: ModelId[]; variants: Variant[] } {
  const variants: Variant[] = [];
  const ids = items.map(({ path, written: item, parsed }) => {
    if (typeof parsed === 'string') return parsed;
    const written = Object.fromEntries(Object.entries(item!).filter(([key]) => key !== 'name' && key !== 'model'));
    const { model, name = madeName(model, written) } = parsed;
    const isNamed = parsed.name !== undefined;
    if (!isNamed && name === model) return model;

    const place = isNamed ? [...path, 'name'] : path;
    const isSame = (other: string) => idKey(other) === idKey(name);
    if (MODEL_NAMES.some((plain) => isSame(plain) || isSame(MODEL_TITLES[plain])))
      refuse(`A variant cannot be named ${quote(name)}, since a model is. Give it another name.`, place);
    if (variants.some((other) => isSame(other.name)))
      refuse(`Two variants in models are named ${quote(name)}. Give each a name of its own, or remove one.`, place);
    if (variants.length === MOST_VARIANTS)
      refuse(`models holds more than ${MOST_VARIANTS} variants, which is the limit. Remove some.`, path);

    const own = Object.fromEntries(Object.entries(parsed).filter(([key]) => Object.hasOwn(written, key)));
    const followsOptions = !isNamed && config.model === name;
    variants.push({ name, model, path, written, section: { ...config[model], ...own }, followsOptions });
    return name;
  });
  return { models: [...new Set(ids)], variants: colored(variants, ids) };
}

/**
 * A model words its problems for its section of the config: "Set knn.k to …". This turns one to a variant of the model,
 * so that its fixes edit the variant. `options` are the keys that the section can hold.
 */
export function aboutVariant<T extends Problem>(problem: T, variant: Variant, options: string[]): T {
  const { name, model, path, written, followsOptions } = variant;
  const key = new RegExp(`\\b${model}\\.(${options.join('|')})\\b`, 'g');
  const reworded = (text: string) => text.replace(key, (_, option) => `${option} of ${quote(name)}`);
  const moved = (at: ConfigPath) => (at[0] === model ? [...path, ...at.slice(1)] : at);
  const renaming = (edits: ConfigEdit[]): ConfigEdit => {
    const after = { ...written, ...Object.fromEntries(edits.map((edit) => [edit.path[1], edit.value])) };
    const kept = Object.fromEntries(Object.entries(after).filter(([, value]) => value !== undefined));
    return { path: ['model'], value: madeName(model, kept as WrittenOptions) };
  };
  const turned = (fix: Fix): Fix => {
    const own = fix.edits.filter((edit) => edit.path[0] === model);
    if (own.length === 0) return fix;
    const title = reworded(fix.title);
    const edits = fix.edits.map((edit) => ({ ...edit, path: moved(edit.path) }));
    return {
      title: title === fix.title ? `${title} for ${shortened(name)}` : title,
      edits: followsOptions ? [...edits, renaming(own)] : edits,
    };
  };
  const { message, place, fixes } = problem;
  return {
    ...problem,
    message: reworded(message),
    place: place?.file === 'config' ? { ...place, path: moved(place.path) } : place,
    fixes: fixes?.map(turned),
  };
}
