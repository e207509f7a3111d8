import { countText } from './wording';

/** Stands where a figure is undefined. */
export const NO_VALUE = '–';

/** Halves go away from zero. `toFixed` alone follows the binary error, and would give 0.794 beside 79.5%. */
const rounded = (value: number, digits: number) =>
  (Math.sign(value) * Math.round(Math.abs(value) * 10 ** digits)) / 10 ** digits;

export function fixed(value: number | null | undefined, digits = 3): string {
  return typeof value !== 'number'
    ? NO_VALUE
    : rounded(value, digits)
        .toFixed(digits)
        .replace(/^-(?=[0.]+$)/, '');
}

/** Keeps every whole digit, and turns to an exponent where plain digits would be hard to count. */
export function significant(value: number | null | undefined, digits = 4): string {
  if (typeof value !== 'number') return NO_VALUE;
  if (value === 0) return '0';
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e9) return value.toExponential(digits - 1);
  return size >= 10 ** digits - 0.5 ? value.toFixed(0) : value.toPrecision(digits);
}

/** Like `significant`, without trailing zeros: for settings and medians rather than columns of estimates. */
export function brief(value: number, digits = 4): string {
  return String(Number(significant(value, digits)));
}

/** Adds digits where needed, so that only exactly 0 shows as 0%, and only exactly 1 as 100%. */
export function percent(share: number | null | undefined, digits = 0): string {
  if (typeof share !== 'number') return NO_VALUE;
  if (share === 0 || share === 1) return `${share * 100}%`;
  const text = (100 * rounded(share, digits + 2)).toFixed(digits);
  if (Number(text) > 0 && Number(text) < 100) return `${text}%`;
  if (digits < 2) return percent(share, digits + 1);
  return share < 0.5 ? '<0.01%' : '>99.99%';
}

/** A percentage without its sign, for "80 in 100". */
export const inHundred = (share: number, digits = 0) => percent(share, digits).replace('%', '');

/** A setting such as 0.975, with all of its digits: "97.5%". */
export function exactPercent(share: number): string {
  return `${Number((share * 100).toPrecision(12))}%`;
}

/** An odds ratio near 1 gets more digits, so that what it says of one dollar or one gram is not rounded away. */
export function oddsRatioText(ratio: number, digits = 4): string {
  const zeros = Math.ceil(-Math.log10(Math.abs(ratio - 1)));
  return zeros > 1 && zeros < 15 ? ratio.toFixed(Math.min(15, zeros + digits - 2)) : significant(ratio, digits);
}

/** The fewest decimals that tell an interval's ends apart. Its estimate takes as many, so as to lie between them. */
export const rangeDigits = ([low, high]: [number, number]) =>
  [0, 1, 2].find((digits) => percent(low, digits) !== percent(high, digits)) ?? 0;

/** "53–57%" */
export function percentRange([low, high]: [number, number]): string {
  const digits = rangeDigits([low, high]);
  const ends = [percent(low, digits), percent(high, digits)];
  if (/[<>]/.test(ends.join())) return ends.join(' to ');
  // An end that needs more digits gives them to the other.
  const shared = Math.max(...ends.map((end) => /\.(\d+)/.exec(end)?.[1].length ?? 0));
  return `${inHundred(low, shared)}–${percent(high, shared)}`;
}

/** A rough time, to two digits at most: "45 s", "3 min", "20 h", "12 days". */
export function durationText(seconds: number): string {
  const rough = (value: number) => countText(Number(Math.round(value).toPrecision(2)));
  if (seconds < 90) return `${5 * Math.ceil(seconds / 5)} s`;
  if (seconds < 90 * 60) return `${rough(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${rough(seconds / 3600)} h` : `${rough(seconds / 86_400)} days`;
}

/** As R prints it, down to the precision of a double. */
export function pValue(p: number | null): string {
  return p !== null && p < 2e-16 ? '<2e-16' : significant(p, 3);
}

/** Two decimals, or more where the threshold has them or lies close to an end. */
export function thresholdText(threshold: number): string {
  if (Number(threshold.toFixed(2)) === threshold) return threshold.toFixed(2);
  const shown = Number(threshold.toPrecision(4));
  return String(shown < 1 ? shown : threshold);
}
