/** Parses the values of options. commander puts the option's name before each message. */

import { type Command, InvalidArgumentError, Option } from 'commander';
import { OPTIONAL_DEVICE_NAMES, whyUnfittable } from '../../emulator/options.ts';
import { UsageError } from '../text/errors.ts';

const decimal = (pattern: RegExp, kind: string) => (least: number, most: number) => (text: string) => {
  if (pattern.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a ${kind} from ${least} to ${most}.`);
};

/** Each takes the least and the greatest value, and returns a parser. */
export const wholeNumber = decimal(/^\d+(e\d+)?$/, 'whole decimal number');
export const fraction = decimal(/^(\d+\.?\d*|\.\d+)(e-?\d+)?$/, 'decimal number');

export function octal(text: string): number {
  if (/^(0o)?0*[0-7]{1,6}$/.test(text)) return Number.parseInt(text.replace('0o', ''), 8);
  throw new InvalidArgumentError('It must be an octal word from 0 to 777777.');
}

/** Collects the values of a repeatable option. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Refuses an empty file name, or one that looks like an option: the real name was probably left out. */
export function checkFileNames(command: Command): void {
  for (const option of command.options.filter(({ flags }) => /<(file|folder)>/.test(flags))) {
    const value: unknown = command.getOptionValue(option.attributeName());
    if (typeof value !== 'string' || !/^$|^-./.test(value)) continue;
    const instead = value && `, not ${value}; for a file called that, write ./${value}`;
    throw new UsageError(`${option.long ?? option.short} needs a name${instead}`);
  }
}

/** Puts an option's name before any error in its value. */
export function forOption<T>(name: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${name}: ${error.message}`) : error;
  }
}

function deviceNames(text: string, earlier: readonly string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim());
  const problem = whyUnfittable(names);
  if (problem) throw new InvalidArgumentError(`There is ${problem}.`);
  return [...earlier, ...names];
}

export function fitOption(use = 'optional devices'): Option {
  return new Option('--fit <list>', `${use}, separated by commas: ${OPTIONAL_DEVICE_NAMES.join(', ')}`).argParser(
    deviceNames,
  );
}
