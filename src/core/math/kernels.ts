import bytes from './kernels.generated';

/** Most take addresses and counts, and return nothing. */
type Kernel = (...values: number[]) => number;
type Kernels = Record<
  | ('centre' | 'times' | 'addDistances' | 'dots' | 'weigh' | 'gram')
  | 'forwardFour'
  | ('sparseTimes' | 'softmaxErrors' | 'addSparseDots' | 'addCurvature' | 'factorRow' | 'solvePairs')
  | ('startSearch' | 'search')
  | ('addLeaf' | 'divide' | 'divideNumbers')
  | ('openNode' | 'startForest' | 'tryCuts')
  | ('drawRows' | 'gradients' | 'histogram' | 'subtract'),
  Kernel
>;

const PAGE = 2 ** 16;
const MOST_PAGES = 2 ** 16;
let compiled: WebAssembly.Module | undefined;

/**
 * The kernels on a new memory of twice the size asked, whose untouched pages cost nothing. A memory is never grown: that
 * would detach its buffer, after which V8 checks every use of any typed array on the thread, and loops take half as long again.
 */
function kernelsOn(size: number) {
  compiled ??= new WebAssembly.Module(bytes);
  const memory = new WebAssembly.Memory({ initial: Math.min(MOST_PAGES, Math.ceil((2 * size) / PAGE)) });
  return { kernels: new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernels, buffer: memory.buffer };
}

/** A function that lays out regions in one WebAssembly memory of its own. */
export function newWorkspace() {
  let current: ReturnType<typeof kernelsOn> | undefined;
  return <Name extends string>(sizes: Record<Name, number>) => {
    const at = {} as Record<Name, number>;
    let end = 1024;
    for (const name of Object.keys(sizes) as Name[]) {
      at[name] = end;
      end += Math.ceil(sizes[name] / 64) * 64;
    }
    if (!current || end > current.buffer.byteLength) current = kernelsOn(end);
    return { ...current, at };
  };
}

/**
 * Lays out regions of the given sizes, in bytes, in this thread's common memory. A later call reuses that memory, so
 * its user must be done before the next begins.
 */
export const workspace = newWorkspace();
