import { sum } from '../../math/vector';
import { LEFT, RIGHT } from './nodes';

/** n × Gini, which is also the rows' summed squared distance from their class shares. */
export function impurityOf(counts: number[]): number {
  const size = sum(counts);
  return size - sum(counts.map((count) => count * count)) / size;
}

/** rpart weighs a class by its prior times its losses, over its share. By default that is 1, but for rounding. */
export function classWeights(counts: number[]): Float64Array {
  const size = sum(counts);
  let total = 0;
  const losses = counts.map((count) => {
    let own = 0;
    for (let other = 1; other < counts.length; other++) [own, total] = [own + count / size, total + count / size];
    return own;
  });
  return Float64Array.from(counts, (count, k) => (count > 0 ? losses[k] / (total * (count / size)) : 0));
}

/**
 * A node's rows in two sides, which start all on the right. Splits often tie on paper, and rpart then takes whichever
 * rounding favours. So these sums keep its terms and their order, though a shorter formula exists.
 */
export class TwoSides {
  readonly left: Float64Array;
  readonly right: Float64Array;
  leftWeight = 0;
  rightWeight = 0;

  constructor(readonly weights: Float64Array) {
    this.left = new Float64Array(weights.length);
    this.right = new Float64Array(weights.length);
  }

  clear(): void {
    this.left.fill(0);
    this.right.fill(0);
    this.leftWeight = this.rightWeight = 0;
  }

  add(k: number): void {
    this.right[k]++;
    this.rightWeight += this.weights[k];
  }

  moveLeft(k: number): void {
    this.right[k]--;
    this.left[k]++;
    this.rightWeight -= this.weights[k];
    this.leftWeight += this.weights[k];
  }

  impurity(): number {
    const { left, right, leftWeight, rightWeight, weights } = this;
    let total = 0;
    for (let k = 0; k < weights.length; k++) {
      const ofLeft = left[k] && (weights[k] * left[k]) / leftWeight;
      const ofRight = (weights[k] * right[k]) / rightWeight;
      total += leftWeight * (ofLeft * (1 - ofLeft));
      total += rightWeight * (ofRight * (1 - ofRight));
    }
    return total;
  }

  /** The child that the left side becomes: rpart's left child is the one whose mean class comes first. */
  childOfLeft(): number {
    const { left, right, leftWeight, rightWeight, weights } = this;
    let [leftMean, rightMean] = [0, 0];
    for (let k = 0; k < weights.length; k++) {
      leftMean += ((weights[k] * left[k]) / leftWeight) * k;
      rightMean += ((weights[k] * right[k]) / rightWeight) * k;
    }
    return leftMean < rightMean ? LEFT : RIGHT;
  }
}
