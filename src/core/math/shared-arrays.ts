// Typed arrays that other threads can read and write in place.

/** Memory that threads read in place where the platform has such a thing, and ordinary memory elsewhere. */
const sharedBuffer = (bytes: number): ArrayBufferLike =>
  typeof SharedArrayBuffer === 'undefined' ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes);

/** Sending a thread many buffers takes time in the square of their number, so small arrays are cut from one of this size. */
const POOL_BYTES = 2 ** 20;
let pool = { buffer: new ArrayBuffer(0) as ArrayBufferLike, used: POOL_BYTES };

function sharedRoom(bytes: number): [buffer: ArrayBufferLike, offset: number] {
  // An ordinary buffer would be copied whole with each array that is cut from it.
  if (bytes > POOL_BYTES / 32 || typeof SharedArrayBuffer === 'undefined') return [sharedBuffer(bytes), 0];
  if (pool.used + bytes >= POOL_BYTES) pool = { buffer: sharedBuffer(POOL_BYTES), used: 0 };
  const offset = pool.used;
  pool.used += Math.ceil(bytes / 8) * 8;
  return [pool.buffer, offset];
}

export const sharedFloats = (length: number) => new Float64Array(...sharedRoom(8 * length), length);
export const sharedInts = (length: number) => new Int32Array(...sharedRoom(4 * length), length);
export const sharedBytes = (length: number) => new Uint8Array(...sharedRoom(length), length);

/** `a` and then `b`, in an array that `make` gives. */
export function concatenated<T extends Int32Array | Float64Array>(
  make: (length: number) => T,
  a: ArrayLike<number>,
  b: ArrayLike<number>,
): T {
  const both = make(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  return both;
}
