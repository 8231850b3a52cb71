import { readdirSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';

/** Suites that need more than Node: Debian's simh, chromium and an installed package, or the public programs. */
const OUTSIDE = ['peers', 'e2e', 'corpus'];
/** A file that mocks a module cannot share its modules with other files. */
const MOCKING = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((name) => `test/${name.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('.test.ts') && readFileSync(path, 'utf8').includes('vi.mock('));
/** If this is set, Node parses its certificates at every start, which costs as much as a short command. */
const ENV = { NODE_EXTRA_CA_CERTS: '' };

/**
 * Vitest turns each use of an imported name into a call of a getter, which slows the emulator and the
 * assembler. This copies the names into constants. That is safe, since the source has no import cycle and no `export let`.
 */
const constantImports: Plugin = {
  name: 'constant-imports',
  transform(code, path) {
    if (!/^(emulator|asm|roms)\W/.test(relative('.', path))) return undefined;
    const constants = (_: string, names: string, from: string, at: number): string =>
      `import * as import${at} from ${from} const {${names.replaceAll(' as ', ': ')}} = import${at};`;
    return { code: code.replace(/^import \{(.*)\} from (.*;)/gm, constants), map: null };
  },
};

const project = (name: string, include: string[], options: object = {}) => ({
  plugins: [constantImports],
  test: { name, include, testTimeout: 180_000, hookTimeout: 300_000, ...options },
});

export default defineConfig({
  test: {
    projects: [
      project('unit', ['test/**/*.test.ts'], {
        exclude: [...MOCKING, ...OUTSIDE.map((name) => `test/${name}/**`)],
        // The files share their workers, so that the emulator is loaded and optimised only once in each.
        isolate: false,
        env: ENV,
      }),
      project('unit-mocked', MOCKING, { env: ENV }),
      project('peers', ['test/peers/**/*.test.ts']),
      project('e2e', ['test/e2e/**/*.test.ts'], { globalSetup: ['test/e2e/install.ts'] }),
      project('corpus', ['test/corpus/**/*.test.ts']),
    ],
  },
});
