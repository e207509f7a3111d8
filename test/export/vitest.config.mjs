import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/export/*.test.ts'], testTimeout: 180_000, maxConcurrency: 2 },
});
