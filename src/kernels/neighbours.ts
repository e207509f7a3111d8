// Exact nearest neighbours in a k-d tree, for eight queries at once. Boxes and points are screened in f32, with a
// margin wider than its rounding, and whatever passes is settled in f64. models/knn/search.ts gives the layout.
// A point is `numbers` coordinates and then category codes; codes that differ add 2 to the squared distance.

let numbers: usize;
let dimensions: usize;
let k: i32;
let reach: f64;
let margin: f64;
let nodes: usize;
let boxes: usize;
let points: usize;
let panels: usize;
let sizes: usize;
let queries: usize;
let lists: usize;
let listBytes: usize;

// Each holds eight lanes, one for each query.
let homes: usize;
let lengths: usize;
let kthPlaces: usize;
let rowsToKth: usize;
let pointLimits: usize;
let boxLimits: usize;
let limits: usize;
let norms: usize;
let lanes: usize;
let doubledLanes: usize;

/** Past this squared length f32 could overflow, so the screen lets everything through. */
const HUGE: f64 = 1e30;

/** Reads the settings, fifteen f64 in the order below. */
export function startSearch(settings: usize): void {
  numbers = <usize>load<f64>(settings);
  dimensions = <usize>load<f64>(settings, 8);
  k = <i32>load<f64>(settings, 16);
  reach = load<f64>(settings, 24);
  margin = load<f64>(settings, 32);
  nodes = <usize>load<f64>(settings, 40);
  boxes = <usize>load<f64>(settings, 48);
  points = <usize>load<f64>(settings, 56);
  panels = <usize>load<f64>(settings, 64);
  sizes = <usize>load<f64>(settings, 72);
  queries = <usize>load<f64>(settings, 80);
  lists = <usize>load<f64>(settings, 88);
  listBytes = <usize>load<f64>(settings, 96);
  homes = <usize>load<f64>(settings, 104);
  lengths = homes + 32;
  kthPlaces = <usize>load<f64>(settings, 112);
  rowsToKth = kthPlaces + 32;
  pointLimits = rowsToKth + 32;
  boxLimits = pointLimits + 32;
  limits = boxLimits + 32;
  norms = limits + 64;
  lanes = norms + 64;
  doubledLanes = lanes + 32 * dimensions;
}

function setLimit(lane: usize, limit: f64): void {
  const norm = load<f64>(norms + lane * 8);
  const loose = norm < HUGE ? limit * (1 + margin) + 1 / HUGE : Infinity;
  store<f64>(limits + lane * 8, limit);
  store<f32>(boxLimits + lane * 4, <f32>loose);
  store<f32>(pointLimits + lane * 4, <f32>(loose - norm * (1 - margin)));
}

/** Puts a point in its place in the query's list, which is sorted, and ends where the reach of its k-th row ends. */
function settle(lane: usize, point: usize): void {
  const query = queries + lane * dimensions * 8;
  const at = points + point * dimensions * 8;
  let pairs = f64x2.splat(0);
  let j: usize = 0;
  for (; j + 8 < numbers * 8; j += 16) {
    const gaps = f64x2.sub(v128.load(at + j), v128.load(query + j));
    pairs = f64x2.add(pairs, f64x2.mul(gaps, gaps));
  }
  let distance = f64x2.extract_lane(pairs, 0) + f64x2.extract_lane(pairs, 1);
  if (j < numbers * 8) {
    const gap = load<f64>(at + j) - load<f64>(query + j);
    distance += gap * gap;
    j += 8;
  }
  let mismatches = 0;
  for (; j < dimensions * 8; j += 8) mismatches += <i32>(load<u64>(at + j) !== load<u64>(query + j));
  distance += <f64>(2 * mismatches);
  if (distance > load<f64>(limits + lane * 8)) return;

  // An entry is 16 bytes: distance, point, rows.
  const list = lists + lane * listBytes;
  const size = load<i32>(sizes + point * 4);
  let last = list + load<usize>(lengths + lane * 4) * 16;
  let place = last;
  for (; place >= list + 64 && load<f64>(place - 64) > distance; place -= 64) {
    const from = place - 64;
    v128.store(from, v128.load(from, 48), 64);
    v128.store(from, v128.load(from, 32), 48);
    v128.store(from, v128.load(from, 16), 32);
    v128.store(from, v128.load(from), 16);
  }
  for (; place > list && load<f64>(place - 16) > distance; place -= 16) v128.store(place, v128.load(place - 16));
  store<f64>(place, distance);
  store<u32>(place, <u32>point, 8);
  store<i32>(place, size, 12);

  let kth = load<usize>(kthPlaces + lane * 4);
  let rows = load<i32>(rowsToKth + lane * 4);
  if (rows < k || place <= kth) {
    kth += 16;
    rows += size;
    for (; rows - load<i32>(kth, 12) >= k; kth -= 16) rows -= load<i32>(kth, 12);
    store<usize>(kthPlaces + lane * 4, kth);
    store<i32>(rowsToKth + lane * 4, rows);
    if (rows >= k) {
      const limit = load<f64>(kth) * reach;
      while (load<f64>(last) > limit) last -= 16;
      setLimit(lane, limit);
    }
  }
  store<usize>(lengths + lane * 4, (last - list) / 16 + 1);
}

/** The lanes whose two halves are not above the limits. NaN is not above anything. */
function within(low: v128, high: v128, bounds: usize): i32 {
  const above = i32x4.bitmask(f32x4.gt(low, v128.load(bounds)));
  return ~(above | (i32x4.bitmask(f32x4.gt(high, v128.load(bounds, 16))) << 4)) & 255;
}

function plus(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

function plusMismatch(total: v128, a: v128, b: v128, two: v128): v128 {
  return f32x4.add(total, v128.and(f32x4.ne(a, b), two));
}

/**
 * Screens points four at a time by ‖x‖² − 2 x·q. Returns the first panel of four from `panel` on that has a point
 * within some lane's limit, with a byte of lanes for each of its points in the high half; or `end`.
 */
function screen(panel: usize, end: usize, active: i32): u64 {
  const two = f32x4.splat(2);
  const numbersEnd = doubledLanes + numbers * 32;
  const codesEnd = doubledLanes + dimensions * 32;
  for (let at = panels + panel * (dimensions + 1) * 16; panel < end; panel++) {
    // prettier-ignore
    let a0 = v128.load32_splat(at), b0 = v128.load32_splat(at, 4), c0 = v128.load32_splat(at, 8), d0 = v128.load32_splat(at, 12);
    // prettier-ignore
    let a1 = a0, b1 = b0, c1 = c0, d1 = d0;
    let query = doubledLanes;
    for (at += 16; query < numbersEnd; query += 32, at += 16) {
      const q0 = v128.load(query);
      const q1 = v128.load(query, 16);
      let x = v128.load32_splat(at);
      a0 = plus(a0, x, q0);
      a1 = plus(a1, x, q1);
      x = v128.load32_splat(at, 4);
      b0 = plus(b0, x, q0);
      b1 = plus(b1, x, q1);
      x = v128.load32_splat(at, 8);
      c0 = plus(c0, x, q0);
      c1 = plus(c1, x, q1);
      x = v128.load32_splat(at, 12);
      d0 = plus(d0, x, q0);
      d1 = plus(d1, x, q1);
    }
    for (; query < codesEnd; query += 32, at += 16) {
      const q0 = v128.load(query);
      const q1 = v128.load(query, 16);
      let x = v128.load32_splat(at);
      a0 = plusMismatch(a0, x, q0, two);
      a1 = plusMismatch(a1, x, q1, two);
      x = v128.load32_splat(at, 4);
      b0 = plusMismatch(b0, x, q0, two);
      b1 = plusMismatch(b1, x, q1, two);
      x = v128.load32_splat(at, 8);
      c0 = plusMismatch(c0, x, q0, two);
      c1 = plusMismatch(c1, x, q1, two);
      x = v128.load32_splat(at, 12);
      d0 = plusMismatch(d0, x, q0, two);
      d1 = plusMismatch(d1, x, q1, two);
    }
    const first = within(a0, a1, pointLimits) | (within(b0, b1, pointLimits) << 8);
    const passed = (first | (within(c0, c1, pointLimits) << 16) | (within(d0, d1, pointLimits) << 24)) & active;
    if (passed) return ((<u64>(<u32>passed)) << 32) | (<u64>panel);
  }
  return <u64>end;
}

function scan(first: usize, last: usize, active: i32): void {
  const end = (last + 3) >> 2;
  for (let panel = first >> 2; panel < end; panel++) {
    const found = screen(panel, end, active * 0x01010101);
    panel = <usize>found;
    for (let passed = <u32>(found >> 32); passed; passed &= passed - 1) {
      const bit = <usize>ctz(passed);
      const point = panel * 4 + (bit >> 3);
      if (point >= first && point < last) settle(bit & 7, point);
    }
  }
}

/** The lanes for which the node's box could hold a neighbour. */
function near(node: usize): i32 {
  const zero = f32x4.splat(0);
  let low = zero;
  let high = zero;
  for (let j: usize = 0, box = boxes + node * dimensions * 8; j < dimensions; j++, box += 8) {
    const least = v128.load32_splat(box);
    const most = v128.load32_splat(box, 4);
    const q0 = v128.load(lanes + j * 32);
    const q1 = v128.load(lanes + j * 32, 16);
    const gap0 = f32x4.pmax(zero, f32x4.pmax(f32x4.sub(least, q0), f32x4.sub(q0, most)));
    const gap1 = f32x4.pmax(zero, f32x4.pmax(f32x4.sub(least, q1), f32x4.sub(q1, most)));
    low = j < numbers ? plus(low, gap0, gap0) : plusMismatch(low, gap0, zero, f32x4.splat(2));
    high = j < numbers ? plus(high, gap1, gap1) : plusMismatch(high, gap1, zero, f32x4.splat(2));
  }
  return within(low, high, boxLimits);
}

function lanesAtHome(node: usize): i32 {
  const id = i32x4.splat(<i32>node);
  return i32x4.bitmask(i32x4.eq(id, v128.load(homes))) | (i32x4.bitmask(i32x4.eq(id, v128.load(homes, 16))) << 4);
}

/** A node is five 32-bit cells: first point, end, left child (the right follows it; 0 in a leaf), dimension, cut. */
function descend(node: usize, active: i32): void {
  const at = nodes + node * 20;
  const left = load<usize>(at, 8);
  if (!left) {
    scan(load<usize>(at), load<usize>(at, 4), active);
    return;
  }
  const side = <usize>(load<f32>(lanes + load<usize>(at, 12) * 32 + <usize>ctz(active) * 4) > load<f32>(at, 16));
  visit(left + side, active);
  visit(left + 1 - side, active);
}

function visit(node: usize, active: i32): void {
  active &= ~lanesAtHome(node);
  if (active) active &= near(node);
  if (active) descend(node, active);
}

/** Fills the lists of the first `count` queries. Each starts in its home node, which gives it a tight limit early. */
export function search(count: i32): void {
  for (let lane: usize = 0; lane < 8; lane++) {
    let norm: f64 = 0;
    for (let j: usize = 0; j < dimensions; j++) {
      const value = load<f64>(queries + (lane * dimensions + j) * 8);
      if (j < numbers) norm += value * value;
      store<f32>(lanes + j * 32 + lane * 4, <f32>value);
      store<f32>(doubledLanes + j * 32 + lane * 4, <f32>(j < numbers ? -2 * value : value));
    }
    store<f64>(norms + lane * 8, norm);
    store<i32>(lengths + lane * 4, 0);
    store<i32>(rowsToKth + lane * 4, 0);
    store<usize>(kthPlaces + lane * 4, lists + lane * listBytes - 16);
    setLimit(lane, Infinity);
  }
  const all = (1 << count) - 1;
  for (let waiting = all; waiting;) {
    const home = load<usize>(homes + <usize>ctz(waiting) * 4);
    const together = lanesAtHome(home) & all;
    descend(home, together);
    waiting &= ~together;
  }
  visit(0, all);
}
