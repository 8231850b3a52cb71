/**
 * Writes WebAssembly's binary format: as much of it as one function over one memory needs. It knows nothing of the PDP-1.
 * The opcodes are those of the WebAssembly Core Specification, section 5.4.
 *
 * Each function here returns code. Where its arguments are plain numbers it works the result out at once, and `when`
 * keeps or drops its body. So one description of an instruction serves for a known word and for one read at run time.
 */

/** A place to branch to: the end of a `block`, or the start of a `loop`. */
export class Label {
  /** How deep it is nested. Set as the code is written out. */
  depth = 0;
}

/** Bytes, nested in any way. A label stands for its distance in a branch. */
export type Code = readonly (number | Code | Label | { opens: Label } | typeof END)[];
/** A 32-bit integer: a constant, or the code that computes it. A condition holds if it is not 0. */
export type Value = number | Code;

/** Closes the innermost `block`, `loop` or `if`. */
const END = 'end';
const NO_RESULT = 0x40;
const I32 = 0x7f;

/** LEB128: seven bits to a byte, the lowest first, with the top bit set in all but the last. */
function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

function signed(value: number): number[] {
  return value >= -0x40 && value < 0x40 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signed(value >> 7)];
}

export const isConstant = (value: Value): value is number => typeof value === 'number';
const push = (value: Value): Code => (isConstant(value) ? [0x41, signed(value)] : value);

/** `neutral` is a right operand that changes nothing. */
function operator(opcode: number, fold: (a: number, b: number) => number | boolean, neutral?: number) {
  return (a: Value, b: Value): Value => {
    if (b === neutral) return a;
    return isConstant(a) && isConstant(b) ? Number(fold(a, b)) : [push(a), push(b), opcode];
  };
}

export const equal = operator(0x46, (a, b) => a === b);
export const differ = operator(0x47, (a, b) => a !== b);
export const less = operator(0x48, (a, b) => a < b);
export const atMost = operator(0x4c, (a, b) => a <= b);
export const plus = operator(0x6a, (a, b) => (a + b) | 0, 0);
export const minus = operator(0x6b, (a, b) => (a - b) | 0, 0);
export const times = operator(0x6c, Math.imul, 1);
export const xor = operator(0x73, (a, b) => a ^ b, 0);
export const shiftLeft = operator(0x74, (a, b) => a << b, 0);
export const shiftRight = operator(0x75, (a, b) => a >> b, 0);
const bitAnd = operator(0x71, (a, b) => a & b);
const bitOr = operator(0x72, (a, b) => a | b, 0);

export const and = (a: Value, b: Value): Value => (a === 0 || b === 0 ? 0 : bitAnd(a, b));
export const or = (...values: Value[]): Value => values.reduce((a, b) => (a === 0 ? b : bitOr(a, b)));
export const not = (value: Value): Value => equal(value, 0);
export const countOnes = (value: Value): Value =>
  isConstant(value) ? value.toString(2).replaceAll('0', '').length : [value, 0x69];

/** Computes both values and takes one, with no branch. */
export function choose(condition: Value, then: Value, otherwise: Value): Value {
  if (isConstant(condition)) return condition ? then : otherwise;
  return [push(then), push(otherwise), condition, 0x1b];
}

const wide = (value: Value): Code => [push(value), 0xad];

/** `(a * b + c) / d`, rounded down, in 64 bits without sign. */
export function multiplyDivide(a: Value, b: Value, c: Value, d: Value): Value {
  return [wide(a), wide(b), 0x7e, wide(c), 0x7c, wide(d), 0x80, 0xa7];
}

/** A local variable is the code that reads it. */
export const local = (index: number): Code => [0x20, index];
export const set = (variable: Code, value: Value): Code => [push(value), 0x21, variable[1]];

/** An array in the module's memory, of bytes or of 32-bit integers. */
export class Table {
  constructor(
    readonly offset: number,
    readonly length: number,
    readonly elementBytes: 1 | 4,
  ) {}

  /** The same table, from this index on. */
  from(index: number): Table {
    return new Table(this.offset + index * this.elementBytes, this.length - index, this.elementBytes);
  }

  at(index: Value): Value {
    return this.#access(index, [], this.elementBytes === 1 ? 0x2d : 0x28);
  }

  put(index: Value, value: Value): Code {
    return this.#access(index, push(value), this.elementBytes === 1 ? 0x3a : 0x36);
  }

  add(index: Value, value: Value): Code {
    return this.put(index, plus(this.at(index), value));
  }

  #access(index: Value, value: Code, opcode: number): Code {
    const alignment = this.elementBytes === 1 ? 0 : 2;
    return [push(shiftLeft(index, alignment)), value, opcode, alignment, unsigned(this.offset)];
  }
}

const openBlock = (label: Label): Code => [0x02, { opens: label }];
export const block = (label: Label, ...body: Code[]): Code => [openBlock(label), body, END];
export const loop = (label: Label, ...body: Code[]): Code => [0x03, { opens: label }, body, END];
export const branch = (label: Label): Code => [0x0c, label];

export function when(condition: Value, ...body: Code[]): Code {
  if (isConstant(condition)) return condition ? body : [];
  return [condition, 0x04, { opens: new Label() }, body, END];
}

/** Branches to the label with this index, or to `otherwise` if there is none. */
export function branchTable(index: Value, labels: readonly Label[], otherwise: Label): Code {
  return [push(index), 0x0e, unsigned(labels.length), labels, otherwise];
}

/**
 * `start`, and then each of `bodies`. Code can branch forwards to any later body by its label. A branch goes to the end of a
 * `block`, so they all open first, and each closes just before its body.
 */
export function labelled(start: Code, labels: readonly Label[], bodies: readonly Code[]): Code {
  return [labels.toReversed().map(openBlock), start, bodies.map((body): Code => [END, body])];
}

/** Runs the case with this index, which must be less than `count`. */
export function cases(index: Value, count: number, caseOf: (index: number) => Code): Code {
  if (isConstant(index)) return caseOf(index);
  const done = new Label();
  const labels = Array.from({ length: count }, () => new Label());
  const bodies = labels.map((_, index): Code => [caseOf(index), branch(done)]);
  return block(done, labelled(branchTable(index, labels, done), labels, bodies));
}

function bytesOf(code: Code): number[] {
  const bytes: number[] = [];
  let depth = 0;
  const write = (items: Code): void => {
    for (const item of items) {
      if (typeof item === 'number') bytes.push(item);
      else if (Array.isArray(item)) write(item);
      else if (item instanceof Label) write(unsigned(depth - item.depth));
      else if (item === END) {
        bytes.push(0x0b);
        depth--;
      } else {
        bytes.push(NO_RESULT);
        (item as { opens: Label }).opens.depth = ++depth;
      }
    }
  };
  write(code);
  return bytes;
}

const sized = (bytes: number[]): number[] => unsigned(bytes.length).concat(bytes);
const name = (text: string): number[] => sized([...text].map((letter) => letter.charCodeAt(0)));

/** A module that imports `host.memory` and exports `run`, a function with no arguments and no result. */
export function moduleOf(locals: number, body: Code): Uint8Array {
  const sectionOfOne = (id: number, item: number[]): number[] => [id].concat(sized([1].concat(item)));
  return Uint8Array.from(
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
      sectionOfOne(1, [0x60, 0, 0]), // the function's type
      sectionOfOne(2, [...name('host'), ...name('memory'), 0x02, 0, 0]), // the import
      sectionOfOne(3, [0]), // the function
      sectionOfOne(7, [...name('run'), 0x00, 0]), // its export
      sectionOfOne(10, sized(bytesOf([1, locals, I32, body, END]))), // its locals and code
    ),
  );
}
