// Arithmetic on pairs of f64.

/** total + a b */
export function plus(total: v128, a: v128, b: v128): v128 {
  return f64x2.add(total, f64x2.mul(a, b));
}

export function pairSum(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}
