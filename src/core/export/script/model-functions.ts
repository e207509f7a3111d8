import { blocks, type Lines } from '../source/lines';
import type { ModelSource } from '../source/model-source';
import type { ScriptModel } from './script-plan';

const DEFINED = /^(?:def (\w+)\(|(\w+) <- function)/gm;

function withSuffix(code: string, suffix: string): string {
  const names = [...code.matchAll(DEFINED)].map(([, python, r]) => python ?? r);
  const use = new RegExp(`(?<![\\w.$])(${names.join('|')})(?=\\(| <- function)`, 'g');
  return code.replace(use, `$1${suffix}`);
}

/**
 * The models' functions, and the name of the one that predicts for each. Variants of one model share theirs where the
 * code is the same. Where an option is written into the code, the later variant's functions are numbered.
 */
export function modelFunctions(models: ScriptModel[], sources: ModelSource[]): { code: string; predictors: string[] } {
  const codes = sources.map(({ functions }) => blocks(...functions));
  const definitions: Lines[] = [];
  const predictors = models.map(({ model }, i) => {
    const forms = [...new Set(codes.filter((_, j) => models[j].model === model))];
    const suffix = codes[i] === forms[0] ? '' : `_${forms.indexOf(codes[i]) + 1}`;
    if (codes.indexOf(codes[i]) === i) definitions.push(suffix ? withSuffix(codes[i], suffix) : codes[i]);
    return `predict_${model}${suffix}`;
  });
  return { code: blocks(...definitions), predictors };
}
