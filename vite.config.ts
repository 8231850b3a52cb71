/**
 * Builds the page as a site in dist/page, or with `--mode single` as the one file that `type30 publish` fills in.
 * `--mode command` bundles the command into dist/bin, because Node starts far sooner from a few CommonJS files than from a
 * hundred ES modules.
 */

import { createHash } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { defineConfig, type Plugin, type Rolldown, type UserConfig } from 'vite';
import type { Assembly } from './asm/types.ts';
import { GAMES } from './roms/games.ts';
import { formatBuiltGame } from './tools/node/built-games.ts';
import { diskSearch, openNamed, readSource } from './tools/node/program.ts';

/** The page may fetch nothing from elsewhere, and run no script but its own. The engine compiles WebAssembly, and the editor sets its styles inline. */
function withPolicy(html: string, own: string, scripts: string): string {
  const policy = `default-src ${own}; script-src ${scripts} 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'`;
  return html.replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n    <title>`);
}

const site: Plugin = {
  name: 'site',
  apply: 'build',
  transformIndexHtml: (html) => withPolicy(html, "'self'", "'self'"),
};

/** A browser runs no module from another file on disk, so the script and the styles go into the page. */
function inline(this: Rolldown.PluginContext, _: unknown, bundle: Rolldown.OutputBundle): void {
  const take = (suffix: string): string => {
    const file = Object.values(bundle).find(({ fileName }) =>
      fileName.endsWith(suffix),
    ) as Rolldown.OutputBundle[string];
    delete bundle[file.fileName];
    return file.type === 'chunk' ? file.code : String(file.source);
  };
  const script = take('.js').replace(/<(?=\/?script|!--)/gi, '\\x3c');
  const hash = createHash('sha256').update(script).digest('base64');
  const source = withPolicy(take('.html'), "'none'", `'sha256-${hash}'`)
    .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${take('.css')}</style>`)
    .replace(/<script type="module"[^>]*>/, () => `<script type="module">${script}`);
  this.emitFile({ type: 'asset', fileName: 'player.html', source });
}

/** It comes last, since Vite finishes the script's dynamic imports only as the bundle is made. */
const single: Plugin = { name: 'single', enforce: 'post', generateBundle: { order: 'post', handler: inline } };

/** Words at successive addresses are stored as one run: the first address, and then their values. */
function assembledGame(name: string, watch: (file: string) => void): object {
  const { words, start, symbols, files } = openNamed([name]).assembly as Assembly;
  for (const file of files.keys()) watch(file);
  const runs: number[][] = [];
  for (const { address, value } of words) {
    const run = runs.at(-1);
    if (run && run[0] + run.length - 1 === address) run.push(value);
    else runs.push([address, value]);
  }
  return { runs, start, symbols: symbols.map(({ name, value, kind }) => ({ name, value, kind })) };
}

/** Provides `virtual:games`: the built-in games, assembled. */
const games: Plugin = {
  name: 'games',
  resolveId: (id) => (id === 'virtual:games' ? `\0${id}` : undefined),
  load(id) {
    if (id !== '\0virtual:games') return undefined;
    const entries = GAMES.map(({ name }) => [name, assembledGame(name, (file) => this.addWatchFile(file))]);
    return `export default ${JSON.stringify(Object.fromEntries(entries))};`;
  },
};

/**
 * The bundle's larger files: what most commands need, and what a run and its screenshot add. Each takes
 * its modules with all that they import, unless an earlier one has them.
 */
const CHUNKS = [
  { name: 'shared', minShareCount: 4 },
  { name: 'run', test: /cli\/run\.ts/ },
  { name: 'camera', test: /node\/camera/ },
];

const commandFiles: Plugin = {
  name: 'command-files',
  generateBundle() {
    const emit = (fileName: string, source: string): string => this.emitFile({ type: 'asset', fileName, source });
    emit('package.json', '{ "type": "commonjs" }\n');
    for (const { name } of GAMES) emit(`${name}.json`, formatBuiltGame(readSource(name), diskSearch({})));
  },
  // npx makes the command executable only when it first links it, and each build writes a new file.
  writeBundle: () => chmodSync('dist/bin/main.js', 0o755),
};

const command: UserConfig = {
  logLevel: 'warn',
  plugins: [commandFiles],
  // Every command loads these, and Node takes longer to find a package than to read it.
  ssr: { noExternal: ['@scure/base', 'commander', 'crc-32'] },
  build: {
    ssr: true,
    license: { fileName: 'licenses.md' },
    outDir: 'dist/bin',
    rolldownOptions: {
      // The last two are loaded by their file names, on other threads.
      input: ['tools/cli/main.ts', 'tools/cli/check-worker.ts', 'tools/node/game-imports.ts'],
      checks: { bundlerTimings: false },
      optimization: { inlineConst: { mode: 'all' } },
      output: {
        format: 'cjs',
        // V8 builds the value of a `const` into its optimized code, and not that of a `var`.
        topLevelVar: false,
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        comments: false,
        codeSplitting: { groups: CHUNKS },
      },
    },
  },
};

const page = (mode: string): UserConfig => ({
  root: 'tools/web',
  base: './',
  logLevel: 'warn',
  plugins: [mode === 'single' ? single : site, games],
  build: {
    outDir: mode === 'single' ? '../../dist/single' : '../../dist/page',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    license: mode !== 'single' && { fileName: 'licenses.md' },
    rolldownOptions: { checks: { bundlerTimings: false }, output: { codeSplitting: mode !== 'single' } },
  },
});

export default defineConfig(({ mode }) => (mode === 'command' ? command : page(mode)));
