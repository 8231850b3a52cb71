/** `npm run bench [-- WORD]`: type30 beside Debian's `pdp1` and `macro1` and beside release 1, in one run. A word picks rows by name. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assemble } from '../../asm/assemble.ts';
import { flatten } from '../../asm/macro1/flatten.ts';
import { reportFailure } from '../cli/failure.ts';
import { PACKAGE_ROOT } from '../node/package.ts';
import { assembleFiles, readSource } from '../node/program.ts';
import { type Command, commands, PACKAGE, RELEASE_1 } from './commands.ts';
import { timeEdits } from './editing.ts';
import { byTurns, COMMAND, execute, expectOutput, FOLDER, type30 } from './measure.ts';
import { release1 } from './release-1.ts';
import { type Workload, workloads } from './workloads.ts';

const INSTRUCTIONS = 1_000_000_000;
const LONG_TURNS = 3;
const SHORT_TURNS = 20;
const EDIT_TURNS = 60;
const SPACEWAR = 'open-simh/simh/PDP1/spacewar1/spacewar.mac';
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

const corpus = process.env.PDP1_CORPUS;

function versus(ours: number, peer: string, theirs: number): string {
  return `type30 ${ours.toFixed(1).padStart(7)} ms   ${peer} ${theirs.toFixed(1).padStart(7)} ms`;
}

async function emulation({ tape, tapeStart, start, testWord }: Workload): Promise<string> {
  const boot = ['set cpu mdv', 'attach ptr a.rim', `break ${tapeStart}`, 'boot ptr', 'nobreak all'];
  const run = [`deposit tw ${testWord}`, `deposit pc ${start}`, `step ${INSTRUCTIONS}`, 'quit'];
  writeFileSync(join(FOLDER, 'a.rim'), tape);
  writeFileSync(join(FOLDER, 'a.ini'), `${[...boot, ...run].join('\n')}\n`);
  const options = ['--start', start, '--test-word', testWord, '--instructions', `${INSTRUCTIONS}`];
  const [ours, theirs] = await byTurns(
    LONG_TURNS,
    () => expectOutput(`${INSTRUCTIONS} instructions`, type30(['run', 'a.rim', ...options])),
    () => expectOutput('Step expired', execute('pdp1', ['a.ini'])),
  );
  return `${versus(ours, 'pdp1', theirs)}   ${(theirs / ours).toFixed(2)} times as fast`;
}

async function besideRelease1({ args, files = {}, stdin, proof, turns }: Command): Promise<string> {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(FOLDER, name), text);
  const old = release1();
  const run = (root: string, command: string): void => {
    const given = args.map((arg) => arg.replace(PACKAGE, root).replace(RELEASE_1, old));
    expectOutput(proof, execute(process.execPath, [command, ...given], stdin));
  };
  const [ours, theirs] = await byTurns(
    turns,
    () => run(PACKAGE_ROOT, COMMAND),
    () => run(old, join(old, 'dist/tools/cli/main.js')),
  );
  return `${versus(ours, 'release 1', theirs)}   ${(theirs / ours).toFixed(2)} times as fast`;
}

async function assembly(source: string): Promise<string> {
  writeFileSync(join(FOLDER, 'a.mac'), source);
  const [ours, theirs] = await byTurns(
    SHORT_TURNS,
    () => assemble(source),
    () => execute('macro1', ['a.mac']),
  );
  return `${versus(ours, 'macro1', theirs)}   ${(ours / theirs).toFixed(2)} times as long`;
}

async function diagnostics(): Promise<string> {
  const [ours, warm] = await timeEdits(EDIT_TURNS);
  return `${versus(ours, 'assembly', warm)}   ${(ours / warm).toFixed(2)} times as long`;
}

function memory(): string {
  const [short, long] = [360, 3600].map((seconds) => {
    const args = `run lander --demo --seconds ${seconds} --screenshot a.png --quiet`.split(' ');
    return Math.round(Number.parseInt(type30(args, ['--import', PRINT_PEAK_MEMORY]), 10) / 1024);
  });
  return `${short} MB at most for six emulated minutes, ${long} MB for an hour`;
}

try {
  const rows: Record<string, () => string | Promise<string>> = {
    ...Object.fromEntries(workloads(corpus).map((workload) => [workload.name, () => emulation(workload)])),
    ...Object.fromEntries(commands(corpus).map((command) => [command.name, () => besideRelease1(command)])),
    ...(corpus && { 'assemble spacewar': () => assembly(readFileSync(join(corpus, SPACEWAR), 'utf8')) }),
    'assemble lander': () => assembly(flatten(assembleFiles([readSource('lander')])).text),
    'edit to diagnostics': diagnostics,
    memory,
  };
  for (const [name, measure] of Object.entries(rows)) {
    if (name.includes(process.argv[2] ?? '')) console.log(`${name.padEnd(26)}${await measure()}`);
  }
} catch (error) {
  process.exitCode = reportFailure(error);
}
