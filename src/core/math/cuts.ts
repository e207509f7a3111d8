import { quantile } from './vector';

/** A number of fewer digits that parts the `sorted` values as `cut` does, where `cut` has many, as a logarithm has. */
export function shorterCut(cut: number, sorted: Float64Array): number {
  const next = sorted.find((value) => value > cut);
  if (next === undefined || Number.isInteger(cut) || Number(cut.toPrecision(6)) === cut) return cut;
  const rounded = [2, 3, 4, 6, 9, 12].map((digits) => Number(((cut + next) / 2).toPrecision(digits)));
  return rounded.find((one) => one >= cut && one < next) ?? cut;
}

/** Round numbers that part the values into `ranges` of like size. A value that many rows share is a cut, and the other rows share the rest. */
export function roundCuts(sorted: Float64Array, ranges: number): number[] {
  const cuts: number[] = [];
  for (let rest = sorted; cuts.length < ranges - 1;) {
    const share = 1 / (ranges - cuts.length);
    const exact = rest[Math.ceil(share * rest.length) - 1];
    const [low, high] = [quantile(rest, share - 0.02), quantile(rest, share + 0.02)];
    const rounded = [1, 2, 3, 4, 6, 9, 12].map((digits) => Number(exact.toPrecision(digits)));
    const cut = rounded.find((one) => one >= low && one <= high) ?? exact;
    // Where the greatest value is the crowded one, the cut goes just below it.
    const isTop = cut >= rest.at(-1)!;
    const below = isTop ? rest.findLast((value) => value < rest.at(-1)!) : cut;
    if (below !== undefined) cuts.push(shorterCut(below, sorted));
    if (isTop) break;
    rest = rest.subarray(rest.findIndex((value) => value > cut));
  }
  return cuts;
}
