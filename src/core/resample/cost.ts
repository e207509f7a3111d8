import { fitterOf } from '../models/fitters';
import type { Size } from '../models/model';
import { MODEL_TITLES, type ModelSpec } from '../models/registry';
import { mostTerms } from '../prepare/terms';
import { Fault } from '../problem';
import { LIMITS } from '../table/limits';
import { counted } from '../text/wording';
import type { Dataset } from './dataset';
import type { Batch } from './task-pool';

const GB = 2 ** 30;
/** About as many multiplications as take 50 ms. */
const HEAVY = 2e8;

export function sizeOf({ features, design, rows, classes }: Dataset): Size {
  if (design?.size) return { rows: rows.length, ...design.size, classes: classes.length };
  return { rows: rows.length, features: features.length, terms: mostTerms(features), classes: classes.length };
}

/** What fitting this model costs. It fails here if one fit would pass the memory limit. */
export function costOf(dataset: Dataset, spec: ModelSpec) {
  const { features, design, rows, classes, y } = dataset;
  const size = sizeOf(dataset);
  const fitter = fitterOf(spec);
  const kept = y.length * (8 * features.length + 48 * classes.length);
  const memory =
    fitter.memory(size, spec.options) + (design ? 8 * y.length * (size.terms + design.variables.length) : 0);
  if (kept + memory > LIMITS.memoryBytes) {
    throw new Fault(
      `${MODEL_TITLES[spec.name]} would need about ${Math.ceil((kept + memory) / GB)} GB for ${counted(rows.length, 'row')}, ` +
        `${counted(size.terms, 'term')} and ${classes.length} classes, and the limit is ${LIMITS.memoryBytes / GB} GB of working memory. Use fewer features or classes.`,
    );
  }
  const effort = fitter.effort(size, spec.options);
  const load: Pick<Batch, 'heavy' | 'atOnce'> = {
    heavy: effort.fit + effort.score > HEAVY,
    atOnce: Math.floor((LIMITS.memoryBytes - kept) / memory),
  };
  return { ...effort, load };
}
