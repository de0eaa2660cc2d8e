import { defineConfig } from 'vitest/config';

/** The tests of the packed product. They need npm's registry, redis-cli and Firefox. */
export default defineConfig({
  test: { include: ['tools/package/*.test.ts'], testTimeout: 120_000, hookTimeout: 600_000 },
});
