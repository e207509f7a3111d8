import { inline } from '../../core/config/edit-text';
import { DEFAULT_MODEL, MODEL_NAMES, type ModelName } from '../../core/models/registry';
import type { ConfigEdit, Json } from '../../core/problem';
import type { Outline } from '../../core/table/outline';

export interface Answers {
  response: string;
  /** Where that is a number: the derived column that is predicted in its place. */
  split?: { name: string; formula: string };
  features: string[];
  model: ModelName;
  /** The choices that it took to read the file at all, such as its encoding. */
  csv?: Json;
  sheet?: string;
}

const WIDTH = 60;

function list(names: string[]): string {
  const line = inline(names);
  return line.length <= WIDTH ? line : `[\n${names.map((name) => `    ${inline(name)}`).join(',\n')}\n  ]`;
}

/** The keys that a first config always has, and any others. */
interface Settings {
  [key: string]: Json | undefined;
  response: string;
  features?: string[];
  exclude?: string[];
  model?: ModelName;
}

/** `features` or `exclude`, whichever says it in fewer names. Only `features` can bring back a left-out column. */
function featureKey({ columns }: Outline, { response, features }: Answers): Pick<Settings, 'features' | 'exclude'> {
  const usable = new Set(columns.filter(({ name, leftOut }) => name !== response && !leftOut).map(({ name }) => name));
  const onlyUsable = features.every((name) => usable.delete(name));
  return onlyUsable && usable.size < features.length ? { exclude: [...usable] } : { features };
}

/** Puts in a first config an encoding that only the editor knew, and that the command line would not. UTF-16 has its mark. */
export const encodingEdits = (encoding: string): ConfigEdit[] =>
  encoding.startsWith('utf') ? [] : [{ path: ['csv', 'encoding'], value: encoding }];

/** A first config: these settings, and the keys that are most often changed next. */
export function starterText(settings: Settings, classes?: number): string {
  const { sheet, derive, response, features, exclude = [], model = DEFAULT_MODEL, ...others } = settings;
  const models = MODEL_NAMES.map((name) => inline(name));
  const entries = [
    sheet !== undefined && `"sheet": ${inline(sheet)}`,
    derive && `"derive": ${inline(derive)}`,
    `"response": ${inline(response)}`,
    features && `// The columns to predict from.\n  "features": ${list(features)}`,
    features
      ? exclude.length > 0 && `"exclude": ${list(exclude)}`
      : `// Every usable column predicts, but for these.\n  // Or list the ones to use in "features".\n  "exclude": ${list(exclude)}`,
    `// ${models.slice(0, -1).join(', ')} or ${models.at(-1)}.\n  "model": ${inline(model)}`,
    classes === 2 && '// A probability, or a rule such as\n  // { "minSensitivity": 0.8 }.\n  "threshold": 0.5',
    '"validation": { "method": "cv", "folds": 10 }',
    ...Object.entries(others).map(([key, value]) => value !== undefined && `${inline(key)}: ${inline(value)}`),
  ];
  const body = entries.filter(Boolean).join(',\n  ');
  return `// Save to refit. Ctrl+Space lists keys and columns.\n{\n  ${body}\n}\n`;
}

export function starterConfig(outline: Outline, answers: Answers): string {
  const { response, split, model, csv, sheet } = answers;
  const classes = split ? 2 : outline.columns.find(({ name }) => name === response)?.distinct;
  const target = split ? { derive: { [split.name]: split.formula }, response: split.name } : { response };
  return starterText({ ...target, model, csv, sheet, ...featureKey(outline, answers) }, classes);
}
