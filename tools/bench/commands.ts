/** The command lines that the benchmark gives both to today's type30 and to release 1. */

import { join } from 'node:path';
import { GAMES } from '../../roms/games.ts';

export interface Command {
  readonly name: string;
  readonly args: readonly string[];
  /** Written first, by name. */
  readonly files?: Readonly<Record<string, string>>;
  readonly stdin?: string;
  /** What both must print. */
  readonly proof: string;
  readonly turns: number;
}

/** In an argument, these stand for the folder of the version that runs, and for that of release 1. */
export const PACKAGE = '<package>';
export const RELEASE_1 = '<release 1>';

const LOOP_INSTRUCTIONS = '100000000';

const TABLE = 'table, add a ; sub a ; ral 3s ; cma ; dac a ; xor r ; law 5 ; scr 2s';
/** Fills the words from 1000 up to `end` with instructions from `TABLE`, chosen at random. */
const writer = (end: string): string => `go, law 1000 ; dap w ; next, lac r ; rar 1s ; xor (355670 ; add (355670 ; dac r
  and (7 ; add (table ; dap .+1 ; lac . ; w, dac . ; idx w ; sas (dac ${end} ; jmp next`;

/** Programs that are hard on a translator. */
const LOOPS: Readonly<Record<string, string>> = {
  // It turns one word from `add` to `sub` and back, just before it runs it.
  'rewrites a word': 'go, lac w ; xor (sub-add ; dac w ; w, add r ; jmp go',
  // It writes 256 random instructions, runs them once, and begins again.
  'rewrites its code': `${writer('1400')} ; lac (jmp go ; dac 1400 ; jmp 1000 ; ${TABLE}`,
  // It does the same with 64 instructions, but runs them 512 times.
  'reruns its new code': `${writer('1100')} ; lac (jmp back ; dac 1100 ; law i 1000 ; dac n ; back, isp n ; jmp 1000 ; jmp go ; ${TABLE}`,
  // It asks for a sequence break at every sixth instruction.
  'takes breaks': '3/ ; lac 0 ; jmp i 1 ; 100/ ; go, esm ; iot 51 ; again, iot 52 ; idx a ; nop ; jmp again',
  'punches without end': 'go, ppa ; idx a ; add r ; ral 1s ; jmp go',
  'polls with cks': 'go, cks ; ril 3s ; spi ; nop ; jmp go',
};

const LISP_SCRIPT = `type30 script 1
wait halt
test-word 7750
console continue
wait halt
test-word 400
console continue
wait halt
sense 5
console continue
wait 1s
type "(prog (n) (setq n 0) a (setq n (plus n 1)) (cond ((eq n 40000) (return (quote end)))) (go a)) "
wait keys
wait typed "end" within 3000s
`;

const words = (line: string): string[] => line.split(' ');

function loop(name: string, lines: string): Command {
  const source = `loop\n100/\n${lines.replaceAll(' ; ', '\n')}\na, 0\nn, 0\nr, 123\nconstants\nstart go\n`;
  const args = words(`run a.mac --break-channels 16 --instructions ${LOOP_INSTRUCTIONS}`);
  return { name, args, files: { 'a.mac': source }, proof: `${LOOP_INSTRUCTIONS} instructions`, turns: 3 };
}

function screenshot(name: string, program: string): Command {
  return { name, args: ['run', program, ...words('--seconds 3 --screenshot a.png')], proof: '; 3', turns: 40 };
}

function publicRuns(corpus: string): Command[] {
  const tape = (name: string): string => join(corpus, 'obsolescence/pidp1/tapes', name);
  const spacewar = (seconds: number): Command => ({
    name: `spacewar for ${seconds} s`,
    args: ['run', tape('spacewar48.rim'), '--seconds', `${seconds}`],
    proof: `; ${seconds}`,
    turns: 10,
  });
  const lisp = { args: ['run', tape('lisp.rim'), '--input', 'a.script'], files: { 'a.script': LISP_SCRIPT } };
  return [...[1, 20, 400].map(spacewar), { name: 'lisp', ...lisp, proof: 'end', turns: 10 }];
}

export function commands(corpus: string | undefined): Command[] {
  return [
    { name: 'profile', args: words('profile lander --demo --seconds 60'), proof: '; 60', turns: 10 },
    {
      name: 'who',
      args: words('debug lander --demo'),
      stdin: 'continue 600\nwho 10000\n',
      proof: 'Nothing has written',
      turns: 3,
    },
    ...GAMES.map(({ name }) => ({
      name: `check ${name}`,
      args: words(`check ${name} --seeds 1-20`),
      proof: 'no difference',
      turns: 6,
    })),
    screenshot('screenshot by name', 'lander'),
    screenshot('screenshot of source', `${PACKAGE}/roms/lander/lander.mac`),
    screenshot('screenshot of old source', `${RELEASE_1}/roms/lander/lander.mac`),
    ...(corpus ? publicRuns(corpus) : []),
    ...Object.entries(LOOPS).map(([name, lines]) => loop(name, lines)),
  ];
}
