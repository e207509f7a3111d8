import bytes from './kernels.generated';

/** Most take addresses and counts, and return nothing. */
type Kernel = (...values: number[]) => number;
type Kernels = Record<
  | ('times' | 'addDistances' | 'dots' | 'weigh' | 'gram')
  | ('plant' | 'search')
  | ('addLeaf' | 'divide' | 'drawRows' | 'gradients' | 'histogram' | 'subtract'),
  Kernel
> & { memory: WebAssembly.Memory };

const PAGE = 65536;
let kernels: Kernels | undefined;

/**
 * Lays out regions of the given sizes, in bytes, in this thread's one WebAssembly memory. A later call reuses that
 * memory, so its user must be done before the next begins.
 */
export function workspace<Name extends string>(sizes: Record<Name, number>) {
  kernels ??= new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Kernels;
  const at = {} as Record<Name, number>;
  let end = 1024;
  for (const name of Object.keys(sizes) as Name[]) {
    at[name] = end;
    end += Math.ceil(sizes[name] / 64) * 64;
  }
  const lacking = end - kernels.memory.buffer.byteLength;
  if (lacking > 0) kernels.memory.grow(Math.ceil(lacking / PAGE));
  return { kernels, at, buffer: kernels.memory.buffer };
}
