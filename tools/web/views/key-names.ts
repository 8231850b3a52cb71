/** Buttons by the names that are printed on them. */

import { describeButton } from '../logic/bindings.ts';

interface WithLayout {
  readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

let layout: ReadonlyMap<string, string> | undefined;

/** Where the browser does not tell the layout, keys go by their names on a US keyboard. */
export async function learnLayout(): Promise<void> {
  layout = await (navigator as WithLayout).keyboard?.getLayoutMap().catch(() => undefined);
}

export function nameOfButton(button: string): string {
  return describeButton(button, layout);
}
