/** What earlier runs over the source have found out, and that a pass needs before its first line. */

import { Namespaces } from './namespaces.ts';
import { Section } from './sections.ts';

export interface Knowledge {
  /** Names that are known to be symbols, though their values are not known. */
  readonly symbolKeys: ReadonlySet<string>;
  readonly namespaces: Namespaces;
  readonly program: Section;
  /** The value of each `cycles`, in order. */
  readonly cycles: readonly number[];
  /** How many times they have been measured. */
  readonly rounds: number;
}

export function noKnowledge(symbolKeys: Iterable<string> = []): Knowledge {
  return {
    symbolKeys: new Set(symbolKeys),
    namespaces: new Namespaces(),
    program: new Section(),
    cycles: [],
    rounds: 0,
  };
}

export function withCycles(knowledge: Knowledge, cycles: readonly number[]): Knowledge {
  return cycles === knowledge.cycles ? knowledge : { ...knowledge, cycles, rounds: knowledge.rounds + 1 };
}
