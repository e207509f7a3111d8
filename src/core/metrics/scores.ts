import { PARTS, rankOf, TIED_CHANCE, TIED_ODDS } from './ties';

/** Both are [row * classes + class]. */
export interface Scores {
  probabilities: Float64Array;
  /** Orders the rows for each class against the rest. Log odds where there are any: probabilities round into ties. */
  ranks: Float64Array;
}

/** From each class's log probability, known up to a constant for each row. Works in place on `logs`. */
export function softmax(logs: Float64Array, classes: number): Scores {
  const probabilities = new Float64Array(logs.length);
  if (classes === 2) {
    for (let at = 0; at < logs.length; at += 2) {
      // NaN is a tie too: a row far enough out can overflow both classes' distances.
      const odds = logs[at + 1] - logs[at] || 0;
      const lesser = Math.exp(-Math.abs(odds));
      const likelier = +(odds > 0);
      const share = lesser / (1 + lesser);
      const parts = Math.round(share * PARTS);
      const isRound = parts > 0 && Math.abs(share - parts / PARTS) <= TIED_CHANCE;
      probabilities[at + likelier] = isRound ? (PARTS - parts) / PARTS : 1 / (1 + lesser);
      probabilities[at + 1 - likelier] = isRound ? parts / PARTS : share;
      logs[at + 1] = rankOf(odds);
      logs[at] = -logs[at + 1];
    }
    return { probabilities, ranks: logs };
  }

  for (let at = 0; at < logs.length; at += classes) {
    const end = at + classes;
    let best = at;
    for (let k = at; k < end; k++) if (logs[k] > logs[best]) best = k;
    const top = logs[best];
    let second = -Infinity;
    for (let k = at; k < end; k++) {
      logs[k] = top - logs[k] > TIED_ODDS ? logs[k] - top : 0;
      if (k !== best) second = Math.max(second, logs[k]);
    }
    // The others' sum is taken about the runner-up, so that it does not vanish beside the best.
    let others = 0;
    for (let k = at; k < end; k++) if (k !== best) others += Math.exp(logs[k] - second || 0);
    const total = 1 + others * Math.exp(second);
    for (let k = at; k < end; k++) {
      const share = Math.exp(logs[k]);
      probabilities[k] = share / total;
      logs[k] = rankOf(k === best ? -second - Math.log(others) : logs[k] - Math.log(total - share));
    }
  }
  return { probabilities, ranks: logs };
}

/** Copies some rows' probabilities or ranks to those rows' places among all. */
export function place(from: Float64Array, rows: Int32Array, to: Float64Array): void {
  const classes = (from.length / rows.length) | 0;
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let k = rows[i] * classes, end = k + classes; k < end; k++) to[k] = from[at++];
  }
}

/** The log loss of one row. As in yardstick, a probability is kept a double's precision away from 0 and 1. */
export function logLoss(probability: number): number {
  return -Math.log(Math.min(1 - Number.EPSILON, Math.max(Number.EPSILON, probability)));
}

export function totalLogLoss({ probabilities }: Scores, y: Int32Array, rows: Int32Array): number {
  const classes = probabilities.length / rows.length;
  let total = 0;
  for (let i = 0; i < rows.length; i++) total += logLoss(probabilities[i * classes + y[rows[i]]]);
  return total;
}

/** Half the squared distance from one row's probabilities to the truth, as in yardstick. */
export function brierLoss(probabilities: ArrayLike<number>, row: number, classes: number, truth: number): number {
  let total = 0;
  for (let k = 0; k < classes; k++) {
    const gap = probabilities[row * classes + k] - +(k === truth);
    total += gap * gap;
  }
  return total / 2;
}

/** With two classes, positive exactly above the threshold. With more, the likeliest, and the first on a tie. */
export function decide(
  probabilities: Float64Array,
  row: number,
  classes: number,
  positive: number | null,
  threshold: number,
) {
  const first = row * classes;
  if (positive !== null) return probabilities[first + positive] > threshold ? positive : 1 - positive;
  let best = 0;
  for (let k = 1; k < classes; k++) if (probabilities[first + k] > probabilities[first + best]) best = k;
  return best;
}
