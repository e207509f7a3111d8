// The setup file of the "in memory" project. current.ts then picks the in-memory platform.
delete globalThis.SharedArrayBuffer;
