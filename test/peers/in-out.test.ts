/**
 * Waits, breaks, the reader, the typewriter's buffer and Read In, on each of our engines and on Debian's `pdp1`. The
 * seeded programs avoid the cases in which docs/reference/machine.md says that the sources disagree.
 */

import { expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { wordLines } from '../../emulator/tape/lines.ts';
import { seededRandom } from '../../tools/check/random.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { programOf } from '../support/programs.ts';
import { octal, runSimh } from './simh.ts';

startEngineAtOnce();

const SEEDS = 100;
/** Programs write their results here, with `jda note`, which stores AC. */
const LOG = { from: 0o2000, length: 0o40 };
const ROUTINES = `1000/ ; note, 0 ; dap nx ; lac note ; dac i np ; idx np ; nx, jmp . ; np, ${octal(LOG.from)}
  pause, dap px ; law i 3000 ; dac pn ; isp pn ; jmp .-1 ; px, jmp . ; pn, 0 ; t, 0`;
const NOTE_IO = 'dio t ; lac t ; jda note';
/** Outlasts a read, but not a printed character. */
const PAUSE = 'jsp pause';
const NOTE_READER_STATUS = 'cks ; dio t ; lac t ; and (200000 ; jda note';
const TAPE = Array.from({ length: 200 }, (_, line) => 0o200 | ((line * 37 + 5) % 0o100));

/** SIMH counts time in instructions. These figures are near our times, and the channels are ours. */
const SIMH_SETUP = [
  'deposit ptr time 333',
  'deposit ptp time 2100',
  'deposit tto time 13000',
  'set ptp sbslvl=6',
  'set tto sbslvl=8',
];

/** A case has the `lines` of a program that starts at 100, or else a tape to read in at `switches`. */
const wordsOf = ({ lines }) => (lines ? programOf(`${lines} ; ${ROUTINES}`).assembly.words : []);

function onOurs(item, engine) {
  const { tape = TAPE, channels = 1, switches } = item;
  const machine = new Machine({ breakChannels: channels, engine });
  let punched = 0;
  machine.listen({ punch: () => punched++ });
  machine.mount(Uint8Array.from(tape));
  for (const { address, value } of wordsOf(item)) machine.poke(address, value);
  if (switches === undefined) machine.start(0o100);
  else machine.readIn(switches);
  const { reason } = machine.runUntil(60e6);
  const { pc, ac, io } = machine.registers;
  const log = Array.from({ length: LOG.length }, (_, at) => machine.peek(LOG.from + at));
  return { halted: reason === 'halt', typed: machine.typed, punched, words: [pc, ac, io, ...log].map(octal).join(' ') };
}

function onSimh(item) {
  const { tape = TAPE, channels = 1, switches } = item;
  const commands = [
    'set cpu 64k',
    `set cpu ${channels === 16 ? 'sbs' : 'nosbs'}`,
    ...SIMH_SETUP,
    'attach ptr tape',
    'attach ptp punched',
    ...wordsOf(item).map(({ address, value }) => `deposit ${octal(address)} ${octal(value)}`),
    ...(switches === undefined ? ['deposit pc 100', 'step 1000000'] : [`deposit ta ${octal(switches)}`, 'boot ptr']),
    `examine pc,ac,io,${octal(LOG.from)}/${octal(LOG.length)}`,
    'examine ptp pos',
  ];
  const output = runSimh(commands, { tape: Uint8Array.from(tape) });
  const numbers = [...output.matchAll(/^\w+:\t(\d+)/gm)].map(([, digits]) => digits);
  const punched = Number(numbers.pop());
  const words = numbers.map((digits) => octal(Number.parseInt(digits, 8))).join(' ');
  // SIMH writes the typewriter's output at once, and its own only as it ends.
  const [typed] = output.split('\n');
  return { halted: output.includes('HALT instruction'), typed, punched, words };
}

function compare(item) {
  const theirs = onSimh(item);
  const name = item.lines ?? `${item.tape}`;
  expect(theirs.halted, name).toBe(true);
  for (const engine of ['plain', 'fast']) expect(onOurs(item, engine), `${name}, ${engine} engine`).toEqual(theirs);
}

/** The handler reloads AC, because SIMH does not put the link word there. */
const interruptedBy = (handler) => `esm ; ppa-i ; lio (61 ; tyo ; hlt ; h, lac 0 ; ${handler} ; 3/ ; jmp h`;
const readingIn = (switches, ...words) => ({ switches, tape: wordLines(words) });

test.each(
  Object.entries({
    'a wait outlives a break that ends with breaks off': { lines: interruptedBy('lsm ; lio 2 ; jmp i 1') },
    "a handler's order joins the interrupted wait": { lines: interruptedBy('lio (62 ; tyo ; hlt') },
    'cbs drops requests': { lines: 'iot 251 ; iot 252 ; cbs ; esm ; nop ; nop ; hlt ; 13/ ; hlt', channels: 16 },
    'Read In loads the bank of the switches': readingIn(0o10000, 0o320100, 0o760100, 0o320101, 0o760400, 0o600100),
    'Read In ignores the indirect bit of dio': readingIn(0, 0o330100, 0o760400, 0o600100),
    'Read In ignores the indirect bit of jmp': readingIn(0, 0o320100, 0o760400, 0o610100),
    'a new read leaves the status bit': { lines: `rpa-i ; ${PAUSE} ; rpa-i ; ${NOTE_READER_STATUS} ; cli ; hlt` },
    'a second rpa stops the reader': { lines: `rpa-i ; rpa-i ; ${PAUSE} ; ${NOTE_READER_STATUS} ; cli ; hlt` },
    'keys and printer share a buffer': { lines: 'lio (61 ; tyo ; tyi ; hlt' },
  }),
)('%s', (_, item) => compare(item));

/** Each makes a case from a source of random numbers, of choices, and of sequences of lines. */
const KINDS = {
  'reader orders'({ some }) {
    // A waiting rpa must find the reader stopped, or it would never end.
    const reads = ['rpa-i', 'rpa-i', 'rpb-i', '724001', '724002', `rpb ; ${NOTE_IO}`, `${PAUSE} ; rpa ; ${NOTE_IO}`];
    const steps = [...reads, PAUSE, `${PAUSE} ; ${NOTE_IO}`, `rrb ; ${NOTE_IO}`, `${NOTE_READER_STATUS} ; cli`];
    return { lines: `${some(12, steps)} ; ${PAUSE} ; ${NOTE_READER_STATUS} ; rrb ; hlt` };
  },

  'handlers that interrupt a wait'({ pick, some }) {
    const steps = ['lio (62 ; tyo', 'lio (63 ; xct (tyo', 'ppa', 'rpa', 'rrb', 'tyi', PAUSE];
    const exit = pick(['jmp i 31', 'lsm ; jmp i 31', 'cbs ; jmp i 31', 'jmp wait', 'jmp wait+1']);
    // Only the punch's channel is enabled, and only for one break.
    const handler = `iot 650 ; ${some(2, steps)} ; ${NOTE_IO} ; lio (64 ; ${exit}`;
    const main = `iot 651 ; esm ; ppa-i ; lio (61 ; wait, ${pick(['tyo', 'xct (tyo'])} ; lio (65 ; tyo ; tyo ; cla ; hlt`;
    return { lines: `${main} ; h, ${handler} ; 33/ ; jmp h`, channels: 16 };
  },

  'requests on 16 channels'({ pick, some }) {
    const channels = [1, 2, 3, 4, 5];
    const requests = channels.map((channel) => `iot ${channel}52`);
    // SIMH's cbs also turns breaks off, so an esm follows it.
    const handlers = channels.map((channel) => {
      const extra = pick(['nop', 'cbs ; esm', ...requests.slice(channel)]);
      const [link, entry] = [1, 3].map((word) => octal(4 * channel + word));
      return `${entry}/ ; jmp ${channel + 1}00 ; ${channel + 1}00/ ; law ${channel} ; jda note ; ${extra} ; jmp i ${link}`;
    });
    const main = `${some(6, [...requests, 'cbs'])} ; esm ; nop ; cla ; hlt`;
    return { lines: `${main} ; ${handlers.join(' ; ')}`, channels: 16 };
  },

  'printing and tyi'({ some }) {
    return { lines: `${some(6, ['lio (61 ; tyo', 'lio (777762 ; tyo', 'lio (63 ; ppa', `tyi ; ${NOTE_IO}`])} ; hlt` };
  },

  'read-in tapes'({ random, pick }) {
    const start = random(0o7777);
    const store = (address) => pick([0o320000, 0o330000, 0o240000, 0o250000]) | address;
    const jump = pick([0o600000, 0o610000]) | start;
    return readingIn(random(0o200000), store(start), 0o760100, store(start + 1), 0o760400, jump);
  },
};

test.each(Object.entries(KINDS))('seeded %s', (_, make) => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = seededRandom(seed);
    const pick = (choices) => choices[random(choices.length)];
    const some = (count, choices) => Array.from({ length: count }, () => pick(choices)).join(' ; ');
    compare(make({ random, pick, some }));
  }
});
