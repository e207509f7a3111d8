import { inline } from '../../core/config/edit-text';
import { MODEL_NAMES, type ModelName } from '../../core/models/registry';
import type { Json } from '../../core/problem';
import type { Outline } from '../../core/table/outline';

export interface Answers {
  response: string;
  features: string[];
  model: ModelName;
  /** The choices that it took to read the file at all, such as its encoding. */
  csv?: Json;
}

const WIDTH = 60;

function list(names: string[]): string {
  const line = inline(names);
  return line.length <= WIDTH ? line : `[\n${names.map((name) => `    ${inline(name)}`).join(',\n')}\n  ]`;
}

/** `features` or `exclude`, whichever says it in fewer names. Only `features` can bring back a left-out column. */
function featureEntry({ columns }: Outline, { response, features }: Answers): string {
  const usable = new Set(columns.filter(({ name, leftOut }) => name !== response && !leftOut).map(({ name }) => name));
  const onlyUsable = features.every((name) => usable.delete(name));
  return onlyUsable && usable.size < features.length
    ? `// Every usable column predicts, but for these.\n  // Or list the ones to use in "features".\n  "exclude": ${list([...usable])}`
    : `// The columns to predict from.\n  "features": ${list(features)}`;
}

/** A first config: the answers, and the keys that are most often changed next. */
export function starterConfig(outline: Outline, answers: Answers): string {
  const classes = outline.columns.find(({ name }) => name === answers.response)?.distinct;
  const models = MODEL_NAMES.map((name) => inline(name));
  const entries = [
    `"response": ${inline(answers.response)}`,
    featureEntry(outline, answers),
    `// ${models.slice(0, -1).join(', ')} or ${models.at(-1)}.\n  "model": ${inline(answers.model)}`,
    classes === 2 && '// A probability, or a rule such as\n  // { "minSensitivity": 0.8 }.\n  "threshold": 0.5',
    '"validation": { "method": "cv", "folds": 10 }',
    answers.csv && `"csv": ${inline(answers.csv)}`,
  ];
  const body = entries.filter(Boolean).join(',\n  ');
  return `// Save to refit. Ctrl+Space lists keys and columns.\n{\n  ${body}\n}\n`;
}
