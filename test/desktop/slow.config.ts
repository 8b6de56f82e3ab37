import { defineConfig } from 'vitest/config';

// These need the npm registry or Electron's binary, so `npm test` leaves them out.
export default defineConfig({
  test: { include: ['test/desktop/*.slow.ts'], testTimeout: 300_000, hookTimeout: 900_000, fileParallelism: false },
});
