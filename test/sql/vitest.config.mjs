import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/sql/*.test.ts'], testTimeout: 60_000, hookTimeout: 900_000 },
});
