/** Expands a call of a macro. In DEC's dialect, a body is also read once where it is defined. */

import { decSum } from '../parse/dec.ts';
import { Radix } from '../parse/radix.ts';
import type { Macro } from '../parse/record.ts';
import type { Scanner } from '../parse/scanner.ts';
import { negate, numberValue, type Value, ZERO } from '../parse/value.ts';
import type { Place } from '../source/place.ts';
import type { DirectiveContext } from './context.ts';
import { FixedMeanings } from './fixed-meanings.ts';
import { Layout } from './layout.ts';
import type { Home } from './names.ts';

type Dummies = Map<string, Value>;

export function expand(
  context: DirectiveContext,
  scanner: Scanner,
  macro: Macro,
  dummies: Dummies,
  place: Place,
): void {
  const { radix } = context;
  const home = context.names.homeOf(macro);
  if (home.namespace.module || home.fixed) context.radix = new Radix(home.base);
  readInHome(context, scanner, macro, home, dummies, place);
  context.radix = radix;
}

/** Makes no words, and returns what the names of the body mean here. */
export function readAtDefinition(context: DirectiveContext, scanner: Scanner, macro: Macro): FixedMeanings {
  const { layout, report, symbols, scopes } = context;
  const fixed = new FixedMeanings();
  const dummies = new Map(macro.dummies.map(({ key }) => [key, ZERO]));
  context.layout = new Layout(report, symbols);
  context.layout.location = 0;
  context.defining = report.muted = true;
  try {
    readInHome(context, scanner, macro, { namespace: scopes.namespace, fixed }, dummies, macro.name.place);
  } finally {
    context.layout = layout;
    context.defining = report.muted = false;
  }
  fixed.open = false;
  return fixed;
}

function readInHome(
  context: DirectiveContext,
  scanner: Scanner,
  macro: Macro,
  home: Omit<Home, 'base'>,
  dummies: Dummies,
  place: Place,
): void {
  const { expansionOrigin, layout, names, report, scopes } = context;
  const { dummies: outerDummies, fixed } = names;
  const { calls } = report;
  context.nested(scanner, () => {
    context.expansionOrigin = layout.location;
    names.dummies = dummies.set('R', layout.here());
    names.fixed = home.fixed;
    report.calls = [{ macro: macro.name.spelling, place }, ...calls];
    scopes.preserve(() => {
      scopes.enterExpansion(home.namespace);
      context.readBody(macro);
    });
  });
  context.expansionOrigin = expansionOrigin;
  names.dummies = outerDummies;
  names.fixed = fixed;
  report.calls = calls;
}

/** In a body, DEC's MACRO reads `.` as `R` plus an offset, and gives the sign to the offset alone. */
export function fixedDot(context: DirectiveContext, scanner: Scanner, minus: boolean): Value {
  const { layout, names, report } = context;
  const offset = numberValue(layout.location - context.expansionOrigin);
  const place = scanner.since(scanner.at - 1);
  if (minus) report.warn('dialect', 'in a macro, `-.` adds R and subtracts only the offset', place);
  return decSum(names.dummies?.get('R') as Value, minus ? negate(offset) : offset);
}
