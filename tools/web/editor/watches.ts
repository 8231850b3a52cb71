/** Shows the live values of the registers, and of any expressions that the user adds. */

import { octalAddress, octalWord, WORD_MASK } from '../../../emulator/word.ts';
import type { Debugger } from '../../debugger/debugger.ts';
import { MAIN_REGISTERS, readCell, SIX_SWITCHES } from '../../debugger/registers.ts';
import { formatSense } from '../../program/addresses.ts';
import { UsageError } from '../../text/errors.ts';
import { signed } from '../../text/format.ts';
import type { App } from '../logic/app.ts';
import { button, element, setText } from '../views/dom.ts';
import type { Editor } from './editor.ts';

/** Those that always show. `$` selects the register even if a label has the same name. */
const REGISTERS = MAIN_REGISTERS.map(({ name }) => `$${name}`);

export class Watches {
  readonly element = element('div', { className: 'watches' });
  /** Each expression's box, and the element in it that shows the value. */
  readonly #boxes = new Map<string, { readonly box: HTMLElement; readonly value: HTMLElement }>();
  readonly #field = element('input', {
    ariaLabel: 'Watch a word',
    placeholder: 'Watch…',
    autocapitalize: 'off',
    spellcheck: false,
  });

  constructor(
    private readonly app: App,
    private readonly editor: Editor,
  ) {
    this.element.append(this.#field);
    this.#field.onkeydown = ({ key }) => {
      const expression = this.#field.value.trim().replace(/\s+/g, ' ');
      if (key !== 'Enter' || expression === '') return;
      this.#field.value = '';
      const isRegister = REGISTERS.includes(`$${expression.toLowerCase()}`);
      const isLabel = app.run.dbg.map.symbols.some(({ name }) => name === expression);
      if (isLabel || !isRegister) editor.running.watches.add(expression);
      this.refresh();
    };
  }

  /** Shows the running program's watches. */
  refresh(): void {
    const expressions = new Set([...REGISTERS, ...this.editor.running.watches]);
    for (const [expression, { box }] of this.#boxes) {
      if (expressions.has(expression)) continue;
      this.#boxes.delete(expression);
      box.remove();
    }
    for (const expression of expressions) {
      setText(this.#boxes.get(expression)?.value ?? this.#add(expression), describe(this.app.run.dbg, expression));
    }
  }

  /** Returns the element for the value. */
  #add(expression: string): HTMLElement {
    const always = REGISTERS.includes(expression);
    const name = always ? expression.slice(1) : expression;
    const value = element('span');
    const box = element('div', { role: 'group', ariaLabel: name }, element('b', {}, name), value);
    const remove = (): unknown => this.editor.running.watches.delete(expression);
    if (!always) box.append(button('×', remove, { ariaLabel: `Stop watching ${name}` }));
    this.#boxes.set(expression, { box, value });
    this.#field.before(box);
    return value;
  }
}

function describe(dbg: Debugger, expression: string): string {
  try {
    const cell = dbg.locate(expression);
    const value = readCell(dbg.machine, cell);
    if (typeof cell === 'number' || cell.max === WORD_MASK) return `${octalWord(value)} ${signed(value).padStart(7)}`;
    if (cell.max === SIX_SWITCHES) return formatSense(value).padEnd(6);
    return cell.max === 1 ? String(value) : octalAddress(value);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return error.message;
  }
}
