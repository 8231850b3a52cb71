/** Bounds far above any real source, so that a mistake ends in a message and not in a hang. */

export const LIMITS = {
  /** Of one file. */
  sourceBytes: 4_000_000,
  /** Macro calls, repeats and includes inside one another; also brackets and literals. */
  nesting: 100,
  /** Lines, statements and terms in one pass, counted again at each expansion and repetition. */
  work: 1_000_000,
  /** Errors shown; as many warnings are. */
  diagnostics: 200,
} as const;
