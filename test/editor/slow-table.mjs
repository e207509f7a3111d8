const FEATURES = [...'abcdefghijklmnop'];

/** Noise in so many rows and dimensions keeps KNN busy for far longer than a click takes. Its response is y. */
export function slowTable() {
  const noise = (i, j) => ((Math.sin(i * FEATURES.length + j) * 1e5) % 1).toFixed(3);
  const rows = Array.from({ length: 200_000 }, (_, i) => [...FEATURES.map((_, j) => noise(i, j)), i % 2]);
  return [[...FEATURES, 'y'], ...rows].join('\n');
}
