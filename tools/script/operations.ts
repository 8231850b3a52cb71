/**
 * Every way to change a machine from outside, as data, with one table that applies, parses and formats each kind.
 * To add a kind, add it to `Operation` and to `OPERATIONS`. Scripts, recordings and rewinding then support it.
 */

import { type Controls, MAX_PEN_RADIUS, PEN_RADIUS, SCREEN_EDGE } from '../../emulator/controls.ts';
import type { Registers } from '../../emulator/cpu/registers.ts';
import { whyUntypable } from '../../emulator/devices/typist.ts';
import type { Machine } from '../../emulator/machine.ts';
import type { MachineView } from '../../emulator/machine-view.ts';
import { nextAddress, octalAddress, octalWord, WORD_MASK } from '../../emulator/word.ts';
import { CPU_REGISTERS, PC } from '../debugger/registers.ts';
import { formatSense, parseSense } from '../program/addresses.ts';
import { UsageError } from '../text/errors.ts';
import type { Tokens } from './tokens.ts';

export type Operation =
  /** Controls that are left out keep their value. */
  | { readonly kind: 'controls'; readonly controls: Partial<Controls> }
  | { readonly kind: 'type'; readonly text: string; readonly blind?: boolean }
  | { readonly kind: 'mount'; readonly medium: Uint8Array }
  | { readonly kind: 'console'; readonly key: 'stop' | 'continue' | 'read-in' }
  | { readonly kind: 'console'; readonly key: 'start' | 'examine' | 'deposit' | 'read-in'; readonly address: number }
  | { readonly kind: 'deposit'; readonly address: number; readonly words: readonly number[] }
  | { readonly kind: 'set'; readonly register: keyof Registers; readonly value: number }
  /** Time passes while the machine is halted, or stuck in a wait. */
  | { readonly kind: 'idle'; readonly untilUs: number }
  /** An error stop may take no time, so a replay needs this marker to reach it. */
  | { readonly kind: 'error-stop' };

/** What a script line may depend on when it runs. */
export interface LineContext {
  readonly machine: MachineView;
  /** The script's format version. */
  readonly version: number;
  /** Controls that stay on whatever the script says. */
  readonly held: Partial<Controls>;
  readonly host: { tape(path: string): Uint8Array };
}

/** A parsed script line, which builds its operation when it runs. */
export type ParsedOperation = (context: LineContext) => Operation;

interface OperationType<T> {
  apply(machine: Machine, operation: T): unknown;
  /** By script keyword, a parser for the rest of the line. */
  readonly parse?: Readonly<Record<string, (tokens: Tokens) => ParsedOperation>>;
  /** The script lines that repeat it. `embed` stores a file in the script, and returns its name. */
  format?(operation: T, embed: (content: Uint8Array) => string): string[];
  /** True if it can end a wait for input. A script does not stop at such a wait while one of these follows. */
  readonly unblocks?: boolean;
}

const CONSOLE_KEYS = ['start', 'stop', 'continue', 'examine', 'deposit', 'read-in'] as const;

function always(operation: Operation): ParsedOperation {
  return () => operation;
}

/** Clears the bits `off` of a control, then sets the bits `on`. Bits that the command line holds stay set. */
export function changeBits(control: 'controlBox' | 'testWord' | 'sense', off: number, on: number): ParsedOperation {
  return ({ machine, held }) => ({
    kind: 'controls',
    controls: { [control]: (machine.controls[control] & ~off) | on | (held[control] ?? 0) },
  });
}

export function formatControls(controls: Partial<Controls>): string[] {
  const { controlBox = 0, testWord = 0, sense = 0, pen, extend } = controls;
  const lines: Record<keyof Controls, string> = {
    controlBox: `control-box ${octalWord(controlBox)}`,
    testWord: `test-word ${octalWord(testWord)}`,
    sense: `sense ${formatSense(sense)}`,
    pen: `pen ${pen ? [pen.x, pen.y, pen.radius ?? []].flat().join(' ') : 'off'}`,
    extend: `extend ${extend ? 'on' : 'off'}`,
  };
  return Object.entries(lines).flatMap(([control, line]) => (control in controls ? line : []));
}

/** For every character that the typewriter has, JSON's escapes are a script's. */
export const formatTyping = (text: string): string => `type ${JSON.stringify(text)}`;

export const OPERATIONS: { readonly [K in Operation['kind']]: OperationType<Extract<Operation, { kind: K }>> } = {
  controls: {
    apply: (machine, { controls }) => Object.assign(machine.controls, controls),
    parse: {
      'control-box': (tokens) => changeBits('controlBox', WORD_MASK, tokens.word()),
      'test-word': (tokens) => changeBits('testWord', WORD_MASK, tokens.word()),
      sense: (tokens) =>
        changeBits('sense', WORD_MASK, parseSense(tokens.expect('a list of switches, or off', /.+/)[0])),
      extend: (tokens) => always({ kind: 'controls', controls: { extend: tokens.choose({ on: true, off: false }) } }),
      pen(tokens) {
        const coordinate = (name: string): number => tokens.integer(name, -SCREEN_EDGE, SCREEN_EDGE);
        const radius = (): number => (tokens.atEnd ? PEN_RADIUS : tokens.integer('the radius', 0, MAX_PEN_RADIUS));
        const pen = tokens.take('off') ? undefined : { x: coordinate('x'), y: coordinate('y'), radius: radius() };
        return always({ kind: 'controls', controls: { pen } });
      },
    },
    format: ({ controls }) => formatControls(controls),
  },
  type: {
    apply: (machine, { text, blind }) => machine.type(text, { blind }),
    parse: {
      type(tokens) {
        const text = tokens.text();
        const problem = whyUntypable(text);
        if (problem) throw new UsageError(problem);
        return ({ version }) => ({ kind: 'type', text, blind: version === 1 });
      },
    },
    format: ({ text }) => [formatTyping(text)],
    unblocks: true,
  },
  mount: {
    apply: (machine, { medium }) => machine.mount(medium),
    parse: {
      mount(tokens) {
        const path = tokens.path('tape');
        return ({ host }) => ({ kind: 'mount', medium: host.tape(path) });
      },
    },
    format: ({ medium }, embed) => [`mount ${embed(medium)}`],
    unblocks: true,
  },
  console: {
    apply: (machine, press) =>
      machine[press.key === 'read-in' ? 'readIn' : press.key]('address' in press ? press.address : 0),
    parse: {
      console(tokens) {
        const key = tokens.oneOf(CONSOLE_KEYS);
        if (key === 'stop' || key === 'continue') return always({ kind: 'console', key });
        if (key === 'read-in' && tokens.atEnd) return always({ kind: 'console', key });
        return always({ kind: 'console', key, address: tokens.address() });
      },
    },
    format: (press) => [`console ${press.key}${'address' in press ? ` ${octalAddress(press.address)}` : ''}`],
    unblocks: true,
  },
  deposit: {
    apply(machine, { address, words }) {
      for (const [index, word] of words.entries()) machine.poke(nextAddress(address, index), word);
    },
    parse: {
      deposit(tokens) {
        const address = tokens.address();
        tokens.expect('=', /^=/);
        const words = [tokens.word()];
        while (tokens.match(/^,/)) words.push(tokens.word());
        return always({ kind: 'deposit', address, words });
      },
    },
    format: ({ address, words }) => [`deposit ${octalAddress(address)} = ${words.map(octalWord).join(', ')}`],
  },
  set: {
    apply: (machine, { register, value }) => Object.assign(machine.registers, { [register]: value }),
    parse: {
      set(tokens) {
        const register = tokens.choose(Object.fromEntries(CPU_REGISTERS.map((each) => [each.name, each])));
        tokens.expect('=', /^=/);
        const value = register === PC ? tokens.address() : tokens.word();
        if (value > register.max) throw new UsageError(`${register.name} holds at most ${register.max.toString(8)}`);
        return always({ kind: 'set', register: register.field, value });
      },
    },
    format: ({ register, value }) => [`set ${register} = ${value.toString(8)}`],
  },
  idle: { apply: (machine, { untilUs }) => machine.idle(untilUs) },
  'error-stop': { apply: (machine) => machine.halted ?? machine.step() },
};

export function typeOf({ kind }: Operation): OperationType<Operation> {
  return OPERATIONS[kind];
}
