import { defineConfig } from 'vitest/config';

/** The tests that need redis-server. Without it they fail. */
export default defineConfig({
  test: {
    include: ['tools/live/**/*.test.ts'],
    setupFiles: ['src/engine/extras.ts'],
    testTimeout: 120_000,
    hookTimeout: 60_000,
  },
});
