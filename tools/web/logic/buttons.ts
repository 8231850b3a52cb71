/**
 * Buttons as the program meets them. A program looks at its controls once a frame, so each press and each release
 * is made to last that long in the machine's time, however brief it was.
 */

/** A backlog of more presses and releases than this would feel like lag. */
const MOST_CHANGES = 5;
/** How far a stick must lean to count as a button. */
const STICK_THRESHOLD = 0.5;

interface Button {
  down: boolean;
  sinceUs: number;
  /** Presses and releases that the program has yet to meet. */
  changes: number;
}

export class Buttons {
  readonly #buttons = new Map<string, Button>();

  set(name: string, down: boolean): void {
    const button = this.#buttons.get(name) ?? { down: false, sinceUs: -Infinity, changes: 0 };
    this.#buttons.set(name, button);
    if (isHeld(button) !== down) button.changes += button.changes < MOST_CHANGES ? 1 : -1;
  }

  releaseAll(): void {
    for (const name of this.#buttons.keys()) this.set(name, false);
  }

  /** Forgets the taps that no program was running to meet. */
  settle(): void {
    for (const button of this.#buttons.values()) {
      Object.assign(button, { down: isHeld(button), sinceUs: -Infinity, changes: 0 });
    }
  }

  /** Those that are down at this moment of the machine's time. */
  downAt(timeUs: number, frameUs: number): Set<string> {
    const down = new Set<string>();
    for (const [name, button] of this.#buttons) {
      if (button.changes > 0 && timeUs - button.sinceUs >= frameUs) {
        Object.assign(button, { down: !button.down, sinceUs: timeUs, changes: button.changes - 1 });
      }
      if (button.down) down.add(name);
    }
    return down;
  }
}

function isHeld({ down, changes }: Button): boolean {
  return down !== (changes % 2 === 1);
}

export interface Pad {
  readonly buttons: readonly { readonly pressed: boolean }[];
  readonly axes: readonly number[];
}

/** The names of all that is pressed on the gamepads. They count from 1, whichever slots the browser gave them. */
export function pressedOnPads(pads: readonly (Pad | null)[]): string[] {
  return pads
    .filter((pad) => pad !== null)
    .flatMap(({ buttons, axes }, index) =>
      [
        ...buttons.flatMap(({ pressed }, number) => (pressed ? [`button${number}`] : [])),
        ...axes.flatMap((lean, number) =>
          Math.abs(lean) > STICK_THRESHOLD ? [`axis${number}${lean < 0 ? '-' : '+'}`] : [],
        ),
      ].map((name) => `pad${index + 1}:${name}`),
    );
}
