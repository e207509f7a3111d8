import type { ConfigEdit } from '../../src/core/problem';
import { negativeClass } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';

/**
 * Makes the other class positive. A threshold is mirrored and costs change places, so that each row keeps its
 * prediction and each kind of error its price.
 */
export function swapEdits({ data, thresholdRule }: Report, threshold: number | undefined): ConfigEdit[] {
  const swap = { path: ['positive'], value: negativeClass(data) };
  if (thresholdRule && 'costs' in thresholdRule) {
    const { falsePositive, falseNegative } = thresholdRule.costs;
    return [
      swap,
      { path: ['threshold', 'costs', 'falsePositive'], value: falseNegative },
      { path: ['threshold', 'costs', 'falseNegative'], value: falsePositive },
    ];
  }
  if (thresholdRule || threshold === undefined || threshold === 0.5) return [swap];
  return [swap, { path: ['threshold'], value: Number((1 - threshold).toPrecision(12)) }];
}

/** A share as people type one: 80%, 80, 0.8 or 0,8. NaN for anything that is not above 0 and at most 1. */
export function typedShare(typed: string): number {
  const [, digits, sign] = /^\s*(\d*[.,]?\d+)\s*(%?)\s*$/.exec(typed) ?? [];
  const value = Number(digits?.replace(',', '.'));
  const share = sign || value > 1 ? Number((value / 100).toPrecision(12)) : value;
  return share > 0 && share <= 1 ? share : NaN;
}

/** The next hundredth up or down. */
export function stepped(threshold: number, direction: number): number {
  const hundredths = Number((100 * threshold).toPrecision(12));
  return Math.max(0, Math.min(100, (direction > 0 ? Math.floor(hundredths) : Math.ceil(hundredths)) + direction)) / 100;
}
