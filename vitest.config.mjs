import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'node', include: ['test/{unit,reference}/**/*.test.ts'] } },
      // The engine again, with no shared memory and no disk.
      {
        extends: true,
        test: {
          name: 'in memory',
          include: ['test/unit/{engine,table,worker}/*.test.ts'],
          exclude: ['test/unit/engine/threads.test.ts'],
          setupFiles: ['test/unit/platform/no-shared-memory.ts'],
        },
      },
    ],
  },
});
