import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Much of a test's time goes on waiting for a simulated phone, so there are more workers than a small machine has cores.
    maxWorkers: 3,
  },
});
