/** The counts by which the engine decides what to translate, and when. They change only its speed. Tests lower them. */

export const TUNING = {
  /** The processor runs this many instructions before the module is made, so that a very short run does not pay for one. */
  beforeModule: 1000,
  /** The interpreter runs this many before the first translation, and `growth` times as many before each later one. */
  beforeTranslation: 2_000_000,
  growth: 2,
  /** A block begins where this many jumps have led. With fewer, a short run would spend more on compiling than it gains. */
  oftenReached: 2500,
  /** A word is variable after this many writes, and is left to the interpreter after this many misses. */
  oftenWritten: 64,
};
