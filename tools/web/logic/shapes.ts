/** Shapes of data that the page reads from outside, beyond those that the machine has. */

import { type Shape, ShapeError } from '../../../emulator/shape.ts';

export function several<T>(item: Shape<T>, most: number, least = 0): Shape<T[]> {
  return (value, field) => {
    if (!Array.isArray(value) || value.length > most || value.length < least) {
      throw new ShapeError(`${field} must be a list of ${least} to ${most}`);
    }
    return value.map((each) => item(each, field));
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
