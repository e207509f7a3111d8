import bytes from './kernels.generated';

/** Most take addresses and counts, and return nothing. */
type Kernel = (...values: number[]) => number;
type Kernels = Record<
  | ('times' | 'addDistances' | 'dots' | 'weigh' | 'gram')
  | 'forwardFour'
  | ('sparseTimes' | 'softmaxErrors' | 'addSparseDots' | 'addCurvature' | 'factorRow' | 'solvePairs')
  | ('startSearch' | 'search')
  | ('addLeaf' | 'divide' | 'divideNumbers')
  | ('openNode' | 'startForest' | 'tryCuts')
  | ('drawRows' | 'gradients' | 'histogram' | 'subtract'),
  Kernel
> & { memory: WebAssembly.Memory };

const PAGE = 65536;
let compiled: WebAssembly.Module | undefined;

/** A function that lays out regions in one WebAssembly memory of its own. */
export function newWorkspace() {
  let kernels: Kernels | undefined;
  return <Name extends string>(sizes: Record<Name, number>) => {
    compiled ??= new WebAssembly.Module(bytes);
    kernels ??= new WebAssembly.Instance(compiled).exports as Kernels;
    const at = {} as Record<Name, number>;
    let end = 1024;
    for (const name of Object.keys(sizes) as Name[]) {
      at[name] = end;
      end += Math.ceil(sizes[name] / 64) * 64;
    }
    const lacking = end - kernels.memory.buffer.byteLength;
    if (lacking > 0) kernels.memory.grow(Math.ceil(lacking / PAGE));
    return { kernels, at, buffer: kernels.memory.buffer };
  };
}

/**
 * Lays out regions of the given sizes, in bytes, in this thread's common memory. A later call reuses that memory, so
 * its user must be done before the next begins.
 */
export const workspace = newWorkspace();
