// Rows going down a tree together. `places` lists them as i32, and `spare` is as long. No loop branches on a cell.

/** Puts the rows that went right after those that went left, and counts the latter. */
function rejoin(places: usize, left: usize, spare: usize, right: usize): usize {
  // The built-in copy is a call out of WebAssembly, which a few rows do not repay.
  if (right - spare > 256) memory.copy(left, spare, right - spare);
  else for (let at = spare, to = left; at < right; at += 4, to += 4) store<u32>(to, load<u32>(at));
  return (left - places) >> 2;
}

/** Moves the rows whose bin is marked in `goesLeft` to the front, keeping the order on both sides, and counts them. */
export function divide(places: usize, count: usize, cells: usize, goesLeft: usize, spare: usize): usize {
  // prettier-ignore
  let left = places, right = spare;
  for (let at = places, end = places + count * 4; at < end; at += 4) {
    const row = usize(load<u32>(at));
    const step = usize(load<u8>(goesLeft + load<u8>(cells + row))) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += step;
    right += 4 - step;
  }
  return rejoin(places, left, spare, right);
}

/** Adds a leaf's values to its rows' scores. */
export function addLeaf(places: usize, count: usize, values: usize, width: usize, scores: usize): void {
  for (let k: usize = 0; k < width * 8; k += 8) {
    const value = load<f64>(values + k);
    for (let at = places, end = places + count * 4; at < end; at += 4) {
      const score = scores + usize(load<u32>(at)) * width * 8 + k;
      store<f64>(score, load<f64>(score) + value);
    }
  }
}

/** As `divide`, for f64 cells: those up to `atMost` go left, and NaN does if `missingLeft` is 1. */
export function divideNumbers(
  places: usize,
  count: usize,
  cells: usize,
  atMost: f64,
  missingLeft: usize,
  spare: usize,
): usize {
  // prettier-ignore
  let left = places, right = spare;
  for (let at = places, end = places + count * 4; at < end; at += 4) {
    const row = usize(load<u32>(at));
    const cell = load<f64>(cells + (row << 3));
    const step = (usize(cell <= atMost) | (missingLeft & usize(cell !== cell))) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += step;
    right += 4 - step;
  }
  return rejoin(places, left, spare, right);
}
