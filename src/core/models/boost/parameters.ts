// Boosting's parameters: how they score rows, and how they are saved.
import * as z from 'zod';
import { softmax, type Scores } from '../../metrics/scores';
import type { Rows } from '../../prepare/terms';
import type { Checkpoint } from '../../task-context';
import type { Ensemble } from '../ensemble/ensemble';
import { leafValue, readEnsemble, savedEnsemble, writeEnsemble } from '../ensemble/json';
import { leafSums } from '../ensemble/leaf-sums';
import type { JsonForm, ModelShape } from '../json-form';

/** With two classes, `start` and a row's leaves add up to the log odds of the second. With more, to a softmax's scores. */
export interface BoostParameters extends Ensemble {
  start: number[];
}

export function scoreBoost(model: BoostParameters, shape: ModelShape, rows: Rows, checkpoint: Checkpoint): Scores {
  const { start, width } = model;
  const classes = shape.classes.length;
  const sums = leafSums(model, shape.codings, rows, false, checkpoint);
  const logs = new Float64Array(rows.rows.length * classes);
  for (let i = 0; i < rows.rows.length; i++) {
    for (let k = 0; k < width; k++) logs[(i + 1) * classes - width + k] = start[k] + sums[i * width + k];
  }
  return softmax(logs, classes);
}

export const boostJson: JsonForm<BoostParameters> = {
  write: (model, shape) => ({ start: model.start, ...writeEnsemble(model, shape) }),

  read(json, shape) {
    const width = shape.classes.length > 2 ? shape.classes.length : 1;
    const { start, ...saved } = savedEnsemble.extend({ start: z.array(leafValue).length(width) }).parse(json);
    return { ...readEnsemble(saved, width, shape), start };
  },
};
