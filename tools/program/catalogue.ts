/**
 * The well-known public tapes: what each is, what it needs and how it is used. None of them ships with type30. Most are
 * in the PiDP-1's collection, github.com/obsolescence/pidp1, under tapes/.
 */

import crc32 from 'crc-32';
import { isBinaryTape } from '../../emulator/tape/read.ts';
import type { About, Launch, Setup } from './program.ts';
import { loadingOf } from './tapes.ts';

export interface KnownTape {
  /** From `digestOf`. */
  readonly digests: readonly string[];
  readonly title: string;
  /** Follows "it is". */
  readonly summary: string;
  /** Sentences, without the last full stop. They hold once the setup and the start-up steps are done. */
  readonly usage: string;
  /** The hardware, switches and start address that it needs, where those differ from the defaults. */
  readonly setup?: Pick<Setup, 'mulDiv' | 'fit' | 'start' | 'controls'>;
  /** Lines of a script that take it from loaded to ready for use. */
  readonly startUp?: readonly string[];
  /** For a game: where it reads its buttons, and what they do. */
  readonly wiring?: Launch['wiring'];
  readonly controls?: About['controls'];
  /** True if it is used from the typewriter. */
  readonly types?: boolean;
  /** True if it cannot run as it is. Its `usage` then says what to do. */
  readonly unusable?: boolean;
}

const SHIP = { left: 'Turn left', right: 'Turn right', thrust: 'Thrust', fire: 'Fire' };
const DUEL = 'a duel of two spaceships';
const HYPERSPACE = 'Left and right together jump into hyperspace';
const SPACEWAR = { summary: DUEL, wiring: 'controlBox', controls: SHIP, usage: HYPERSPACE } as const;
const RECIPE = 'The manual has the steps under "Run the classics"';

const tune = (digest: string, title: string, voices: string): KnownTape => ({
  digests: [digest],
  title,
  summary: `a compiled tune, ${title}, in ${voices}`,
  usage: `Mount it for the music player, pdp1m13.rim. ${RECIPE}`,
  unusable: true,
});

const unusable = (digests: string[], title: string, summary: string, usage: string): KnownTape => ({
  digests,
  title,
  summary,
  usage,
  unusable: true,
});

// biome-ignore format: a table
export const CATALOGUE: readonly KnownTape[] = [
  { ...SPACEWAR, digests: ['cd9fc968'], title: 'Spacewar! 2B', setup: { mulDiv: 'step' }, wiring: 'testWord',
    usage: 'It reads its buttons from the test word or, if started at 4, from the control boxes' },
  { ...SPACEWAR, digests: ['41d2acaa'], title: 'Spacewar! 2B, with its patches (2016)' },
  { ...SPACEWAR, digests: ['7fc7693d'], title: 'Spacewar! 3.1', setup: { mulDiv: 'step' } },
  { ...SPACEWAR, digests: ['c98c5e17'], title: 'Spacewar! 4.1f' },
  { ...SPACEWAR, digests: ['8008a9eb'], title: 'Spacewar! 4.8' },
  { ...SPACEWAR, digests: ['ae6564df'], title: 'Spacewar! 4.4', setup: { fit: ['display2'] },
    usage: 'Each player has a screen of their own' },
  { digests: ['fb4265f8', 'ea3c0538'], title: 'Ironic Computer Space Simulator', wiring: 'controlBox', controls: SHIP,
    summary: "Norbert Landsteiner's game of a rocket against two saucers", usage: 'Either control box steers the rocket' },
  { digests: ['bac5d373'], title: 'Lunar Lander', summary: "Michael Gardi's game of landing on the moon", wiring: 'controlBox',
    controls: { left: 'Turn left', right: 'Turn right', thrust: 'Thrust' }, usage: 'Started at 5, it reads its buttons from the test word' },
  { digests: ['8a0fc132'], title: 'Pong', summary: 'a game of two paddles', wiring: 'controlBox',
    controls: { thrust: 'Paddle up', fire: 'Paddle down' }, usage: 'Player 1 has the right paddle' },

  { digests: ['19577987'], title: 'Munching squares', summary: 'one of three display hacks on this tape', setup: { controls: { testWord: 0o1001 } },
    usage: 'The test word sets the pattern. Start at 10 for Snowflake, or at 500 for the Minskytron' },
  { digests: ['92da7009'], title: 'Snowflake', summary: 'one of three display hacks on this tape',
    usage: 'Start at 0 for munching squares, or at 500 for the Minskytron; both read the test word' },
  // The test word holds six shifts, one for each coupling. With all switches off, the picture is a blur.
  { digests: ['6d34c820', 'ee536275'], title: 'Minskytron', summary: "Marvin Minsky's three coupled oscillators",
    setup: { controls: { testWord: 0o677721 } }, usage: 'The test word, read at the start, sets the pattern' },

  { digests: ['000e2c5c', '5fd5c778'], title: 'DDT', summary: "DEC's debugger", types: true,
    usage: 'Type `100/` to open a word, or `jmp 100=` for a value. Y reads a program from the reader, and T its symbols' },
  { digests: ['792ad520'], title: 'LISP', summary: "Peter Deutsch's interpreter", types: true,
    startUp: ['wait halt', 'test-word 7750', 'console continue', 'wait halt', 'test-word 400', 'console continue', 'wait halt', 'sense 5', 'console continue'],
    usage: 'Type `(plus 1 2)` and a space. Numbers are octal. With sense switch 5 off, it reads from the reader' },
  { digests: ['07b73e29'], title: 'MACRO', summary: "DEC's assembler",
    usage: `For each of its two passes, mount the source as a FIO-DEC tape and press Continue. ${RECIPE}` },
  { digests: ['ccefab3b'], title: 'Expensive Typewriter', summary: 'a text editor', types: true, setup: { controls: { sense: 0o1 } },
    usage: 'Type `a`, Return, some lines and Backspace. Then `w` and Return writes them out, and `p` punches them' },
  { digests: ['d90159b2'], title: 'The music player', summary: "Peter Samson's player of four voices",
    usage: `Mount a compiled tune; with sense switch 1 on, Start at 4 once for each voice; turn it off and Continue. ${RECIPE}` },
  { digests: ['3ea11faf', 'bdf3a087'], title: 'The Harmony compiler', summary: "Peter Samson's compiler of scores for the music player",
    usage: 'For each voice, mount the score as a FIO-DEC tape and press Continue. It punches the tune' },
  { digests: ['a5c26c7b'], title: 'Ribbon', summary: 'a program that punches text in readable holes', types: true, usage: 'Type a line and Return' },
  { digests: ['03822680'], title: 'PDP-1 lives', summary: 'a program that punches those words in readable holes',
    usage: 'Put the number of copies in the test word, and press Continue' },
  { digests: ['91123a92'], title: 'Life', summary: 'a program for the Type 340 display', usage: 'type30 does not have that display, so nothing shows' },

  tune('7a2b760e', "Bach's Little Fugue", '3 voices'),
  tune('0f2b473e', "Buxtehude's Fugue in C minor", '4 voices'),
  tune('4b929690', "Bach's Trio Sonata I", '3 movements of 3 voices'),
  tune('7ced6ccf', "Bach's Trio Sonata III", '3 movements of 3 voices'),
  tune('943e3cfc', "Bach's Trio Sonata IV", '3 movements of 3 voices'),
  unusable(['a7a86f43'], "Mozart's Symphony 35", "the score of Mozart's Symphony 35, as FIO-DEC text",
    'It is input for the Harmony compiler, hc1d.rim; `type30 convert` shows it'),
  unusable(['88071bdf'], 'Definitions for LISP', 'three definitions for LISP, as FIO-DEC text',
    'Start lisp.rim, mount this in the reader, and turn sense switch 5 off'),
  unusable(['a1befcf5'], 'The hyperspace patch', "a patch that adds hyperspace to Spacewar! 2B, with no start of its own",
    'Run spacewar_2b_m_2016.rim, which has it built in'),
  unusable(['ed74c463'], 'Minskytron', 'a Minskytron that was assembled at 4 by mistake, but starts at 500', 'Run minskytron_ii.rim'),
  unusable(['cbec9f71', 'd112088a'], '1nvader', 'the game 1nvader, which a tab between `lac` and its operand has broken',
    'Mend each line that `type30 asm 1invad.mac` warns of, and run that source'),
  unusable(['00fee398'], '1nvader', 'one part of the source of 1nvader', 'The whole of it is old/1invad.mac'),
  unusable(['adc3eb1b', 'ce373f3d'], 'Pong', 'an early Pong, which waits for a pulse that a real display never sends',
    "Run the PiDP-1's pong.rim"),
  unusable(['a52fa0d9'], 'DDT', "a transcription of DDT's source that does not assemble as it stands", 'Run ddt.rim'),
  unusable(['81269e3b', 'c2f5d9b5'], 'Expensive Typewriter',
    "a transcription of the Expensive Typewriter's source that does not work as it stands", 'Run et.rim'),
  unusable(['fa20b698'], 'FLAP', "the source of FLAP, a Forth, in the language of m4 and the monas assembler",
    'Build it with those two, and run the tape that monas makes'),
  unusable(['83fd31e9', '2d904c2e'], 'BLINKY-1', 'one of the parts that make up the tape of BLINKY-1', 'Run BLINKY-1.rim'),
];

/**
 * A CRC-32 in hexadecimal. For a tape that loads, it covers the start and the words, so that copies with another leader
 * or loader agree. For any other file, it covers the bytes other than blank lines and carriage returns.
 */
export function digestOf(bytes: Uint8Array): string {
  const loading = isBinaryTape(bytes) ? loadingOf(bytes) : undefined;
  const words = loading?.image.words.toSorted((a, b) => a.address - b.address) ?? [];
  const sum = loading?.whole
    ? crc32.str([loading.image.start, ...words.map(({ address, value }) => `${address}:${value}`)].join())
    : crc32.buf(bytes.filter((byte) => byte !== 0 && byte !== 0x0d));
  return (sum >>> 0).toString(16).padStart(8, '0');
}

const digestsMade = new WeakMap<Uint8Array, string>();

export function findKnownTape(bytes: Uint8Array): KnownTape | undefined {
  const digest = digestsMade.get(bytes) ?? digestOf(bytes);
  digestsMade.set(bytes, digest);
  return CATALOGUE.find(({ digests }) => digests.includes(digest));
}
