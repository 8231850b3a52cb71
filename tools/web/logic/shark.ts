/** Shark's settings and top ten, from the browser's storage into core and back. */

import { oneOf, record, type Shape, type Shaped, text, whole, word } from '../../../emulator/shape.ts';
import {
  addNewScores,
  FILED_LABEL,
  formatScores,
  NO_SCORES,
  parseScores,
  type Scores,
  scoresInCore,
  scoresPatch,
} from '../../../roms/shark/scores.ts';
import {
  FILE_SETTINGS,
  type Given,
  LEVELS,
  levelPatch,
  SETTINGS,
  settingPatches,
} from '../../../roms/shark/settings.ts';
import { parseWords } from '../../../roms/shark/settings-line.ts';
import { coreOf, patchWords } from '../../harness/program.ts';
import type { Session } from './session.ts';
import { several } from './shapes.ts';
import { jsonSlot, type Slot, type Store } from './store.ts';

/** More than any picture or sound is reduced to. */
const MOST_WORDS = 1000;

const MEDIA_LABELS = ['sea0', 'sea1', 'gulpn', 'gaspn'];

const PATCH = record({ label: oneOf(MEDIA_LABELS), offset: whole(MOST_WORDS), words: several(word, MOST_WORDS) });

const CHOICES = record({
  level: oneOf(LEVELS),
  given: several(record({ name: text('text'), text: text('text') }), SETTINGS.length),
  /** A picture or a sound is kept as the words that it was reduced to. */
  media: several(record({ name: text('text'), file: text('text'), patches: several(PATCH, 2) }), FILE_SETTINGS.length),
});
export type Choices = Shaped<typeof CHOICES>;

function givenIn({ given }: Choices): Given {
  return parseWords(given.map(({ name, text }) => `${name}=${text}`));
}

/** Also refuses a setting that is out of its range. */
const allowedChoices: Shape<Choices> = (value, field) => {
  const choices = CHOICES(value, field);
  givenIn(choices);
  return choices;
};

export const CHOICES_SLOT = jsonSlot('shark-settings', "Shark's settings", allowedChoices);
export const SCORES_SLOT: Slot<Scores> = {
  key: 'shark-scores',
  what: "Shark's top ten",
  parse: parseScores,
  format: formatScores,
};

export class SharkKeeper {
  #choices: Choices | undefined;
  /** The top ten, while the browser will not take it. */
  #unkept: Scores | undefined;

  constructor(
    private readonly store: Store,
    private readonly onNewScore: () => void,
  ) {}

  get choices(): Choices {
    this.#choices ??= this.store.read(CHOICES_SLOT) ?? { level: 'intermediate', given: [], media: [] };
    return this.#choices;
  }

  /** Read afresh, since another tab may have added to it. */
  get scores(): Scores {
    return this.#unkept ?? this.store.read(SCORES_SLOT) ?? NO_SCORES;
  }

  choose(choices: Choices): void {
    this.#choices = choices;
    this.store.write(CHOICES_SLOT, choices);
  }

  /** Sets up a session of Shark that has not run yet, and keeps the scores that a person makes in it. */
  attach(session: Session): void {
    const { machine, program } = session;
    const core = coreOf(machine, program);
    let before = this.scores;
    const { level, media } = this.choices;
    const patches = [levelPatch(level), ...settingPatches(givenIn(this.choices)), scoresPatch(before)];
    session.set(patchWords(program, [...patches, ...media.flatMap((each) => each.patches)]));
    machine.before(core.address(FILED_LABEL), () => {
      if (session.assisted) return;
      const now = scoresInCore(core);
      const scores = addNewScores(this.scores, before, now);
      before = now;
      this.#unkept = this.store.write(SCORES_SLOT, scores) ? undefined : scores;
      this.onNewScore();
    });
  }
}
