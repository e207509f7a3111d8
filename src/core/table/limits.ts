const MB = 2 ** 20;

export const LIMITS = {
  fileBytes: 500 * MB,
  /** Of a file that the editor hands over whole, as it does all files in a browser. */
  virtualFileBytes: 50 * MB,
  cellBytes: MB,
  rowBytes: 16 * MB,
  columns: 100_000,
  /** Of the terms and the rows, the fewer. */
  terms: 2_000,
  classes: 100,
  savedModelBytes: 200 * MB,
  memoryBytes: 4096 * MB,
  /** The distinct texts of one file, which lie on the heap. */
  textBytes: 400 * MB,
};

export const megabytes = (bytes: number) => `${Math.ceil(bytes / MB)} MB`;
