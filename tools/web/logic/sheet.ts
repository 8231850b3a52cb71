/** The sheet in the typewriter. It keeps the time of each stroke, so that going back in time takes the ink off. */

import type { Printed } from '../../../emulator/outputs.ts';
import { Paper } from '../../harness/paper.ts';

const KEPT_STROKES = 10_000;

/** A stretch of text in one colour. */
export interface Run {
  text: string;
  readonly red: boolean;
}

export class Sheet {
  #strokes: (Printed & { readonly timeUs: number })[] = [];
  /** Changes whenever the sheet does. */
  revision = 0;

  print(timeUs: number, printed: Printed): void {
    if (this.#strokes.length === 2 * KEPT_STROKES) this.#strokes.splice(0, KEPT_STROKES);
    this.#strokes.push({ ...printed, timeUs });
    this.revision++;
  }

  /** Takes off the strokes made after `timeUs`. */
  rewind(timeUs: number): void {
    this.#strokes = this.#strokes.filter((stroke) => stroke.timeUs <= timeUs);
    this.revision++;
  }

  runs(): Run[] {
    const paper = new Paper();
    const runs: Run[] = [{ text: '', red: false }];
    for (const stroke of this.#strokes) {
      const text = paper.strike(stroke).replace('\b', '⌫');
      if (text !== '' && runs[runs.length - 1].red !== stroke.red) runs.push({ text, red: stroke.red });
      else runs[runs.length - 1].text += text;
    }
    runs[runs.length - 1].text += paper.finish();
    return runs;
  }
}
