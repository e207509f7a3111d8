// A node's best cut by Gini: the greatest Σ (count of a class)² / size, summed over the two sides. Most nodes hold a few
// rows, so only the bins and classes that those hold are visited. All counts are i32.

/** What the search of one node works in. The caller lays these out, and `histogram` is all zero between features. */
// prettier-ignore
let classes: usize, counts: usize, present: usize, left: usize, entries: usize, histogram: usize, seen: usize, used: usize;
/** The open node. */
// prettier-ignore
let places: usize, count: usize, size: f64, presentEnd: usize, best: f64;

/** Gains smaller than this are rounding. */
const LEAST_GAIN: f64 = 1e-9;

/** `scratch` takes 1,024 bytes, all zero, and then 8 for each class. */
export function startForest(
  classCount: usize,
  countsAt: usize,
  entriesAt: usize,
  histogramAt: usize,
  scratch: usize,
): void {
  classes = classCount;
  counts = countsAt;
  entries = entriesAt;
  histogram = histogramAt;
  seen = scratch;
  used = scratch + 256;
  present = scratch + 1024;
  left = present + 4 * classes;
}

/**
 * Opens the node that holds these places, writes its counts by class, and gives their sum. `drawn` has two bytes for each
 * place: its class, and how often it was drawn.
 */
export function openNode(placesAt: usize, placeCount: usize, drawn: usize): i32 {
  places = placesAt;
  count = placeCount;
  for (let k: usize = 0; k < classes; k++) store<i32>(counts + k * 4, 0);
  for (let i: usize = 0; i < count; i++) {
    const entry = usize(load<u16>(drawn + (usize(load<u32>(places + i * 4)) << 1)));
    store<u16>(entries + i * 2, entry);
    const at = counts + ((entry & 255) << 2);
    store<i32>(at, load<i32>(at) + i32(entry >> 8));
  }
  let squares: f64 = (size = 0);
  presentEnd = present;
  for (let k: usize = 0; k < classes * 4; k += 4) {
    const own = f64(load<i32>(counts + k));
    size += own;
    squares += own * own;
    store<u32>(presentEnd, k);
    presentEnd += usize(own > 0) << 2;
  }
  best = squares / size + LEAST_GAIN;
  return i32(size);
}

/** Fills the histogram, lists the bins in use as bytes, and gives the end of that list. */
function tally(cells: usize, bins: usize): usize {
  // prettier-ignore
  const stride = classes * 4, sums = histogram, marks = seen;
  for (let at = places, end = at + count * 4, own = entries; at < end; at += 4, own += 2) {
    const bin = usize(load<u8>(cells + usize(load<u32>(at))));
    const sum = sums + bin * stride + (usize(load<u8>(own)) << 2);
    store<i32>(sum, load<i32>(sum) + load<u8>(own, 1));
    store<u8>(marks + bin, 255);
  }
  let end = used;
  for (let first: usize = 0; first < bins; first += 16) {
    for (let bits = i8x16.bitmask(v128.load(marks + first)); bits; bits &= bits - 1)
      store<u8>(end++, first + ctz<i32>(bits));
    v128.store(marks + first, i8x16.splat(0));
  }
  return end;
}

/** Moves the listed bins left one by one. It gives the address of the last one moved at the best cut so far, or 0. */
function scan(first: usize, end: usize): usize {
  // prettier-ignore
  const stride = classes * 4, classesFrom = present, classesEnd = presentEnd, sums = left, totals = counts, all = size;
  for (let at = classesFrom; at < classesEnd; at += 4) store<i32>(sums + usize(load<u32>(at)), 0);
  let found: usize = 0;
  for (let bin = first; bin < end - 1; bin++) {
    const own = histogram + usize(load<u8>(bin)) * stride;
    // prettier-ignore
    let leftSize: i64 = 0, leftSquares: i64 = 0, rightSquares: i64 = 0;
    for (let at = classesFrom; at < classesEnd; at += 4) {
      const k = usize(load<u32>(at));
      const sum = i64(load<i32>(sums + k) + load<i32>(own + k));
      const others = i64(load<i32>(totals + k)) - sum;
      store<i32>(sums + k, i32(sum));
      leftSize += sum;
      leftSquares += sum * sum;
      rightSquares += others * others;
    }
    const rightSize = all - f64(leftSize);
    const merit = (f64(leftSquares) * rightSize + f64(rightSquares) * f64(leftSize)) / (f64(leftSize) * rightSize);
    found = select<usize>(bin, found, merit > best);
    best = max<f64>(best, select<f64>(merit + LEAST_GAIN, 0, merit > best));
  }
  return found;
}

/** A cut lies midway in the gap that the node's rows leave. */
function lastLeft(bin: usize): i32 {
  return (i32(load<u8>(bin)) + i32(load<u8>(bin, 1)) - 1) >> 1;
}

/**
 * Tries a feature in the open node, and gives −1 unless it has the best cut so far. That is given as 4 × the last bin
 * that goes left, plus 1 if the node's missing cells go left, or 2 if they go right. A number's are in bin 0.
 */
export function tryCuts(cells: usize, bins: usize, isNumber: bool): i32 {
  const end = tally(cells, bins);
  const hasMissing = isNumber && load<u8>(used) === 0;
  let cut = -1;
  const bin = scan(used, end);
  if (bin) cut = hasMissing && bin === used ? 1 : 4 * lastLeft(bin) + i32(hasMissing);
  // The second scan never reaches the missing cells, which leaves them on the right.
  const other = hasMissing ? scan(used + 1, end) : 0;
  if (other) cut = 4 * lastLeft(other) + 2;
  for (let at = used; at < end; at++) {
    const own = histogram + usize(load<u8>(at)) * classes * 4;
    for (let k = present; k < presentEnd; k += 4) store<i32>(own + usize(load<u32>(k)), 0);
  }
  return cut;
}
