import { defineConfig } from 'vitest/config';

/** Suites that need more than Node: Debian's simh, chromium and an installed package, or the public programs. */
const OUTSIDE = ['peers', 'e2e', 'corpus'];

const project = (name: string, include: string, exclude: string[] = []) => ({
  test: {
    name,
    include: [include],
    exclude,
    testTimeout: 180_000,
    hookTimeout: 300_000,
    globalSetup: name === 'e2e' ? ['test/e2e/install.ts'] : [],
  },
});

export default defineConfig({
  test: {
    projects: [
      project(
        'unit',
        'test/**/*.test.ts',
        OUTSIDE.map((name) => `test/${name}/**`),
      ),
      ...OUTSIDE.map((name) => project(name, `test/${name}/**/*.test.ts`)),
    ],
  },
});
