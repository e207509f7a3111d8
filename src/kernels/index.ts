// AssemblyScript, compiled to WebAssembly SIMD. The caller lays out all memory; nothing here allocates.
export { drawRows, gradients, histogram, subtract } from './boosting';
export { addDistances, centre, dots, gram, times, weigh } from './dense';
export { openNode, startForest, tryCuts } from './forest';
export { search, startSearch } from './neighbours';
export { addCurvature, addSparseDots, factorRow, softmaxErrors, solvePairs, sparseTimes } from './softmax';
export { forwardFour } from './triangular';
export { addLeaf, divide, divideNumbers } from './trees';
