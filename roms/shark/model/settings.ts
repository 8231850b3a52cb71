/** Shark's settings 4 to 23 and its levels, from the specification. The model keeps its own copy, to check the program's. */

const DEFAULTS = {
  sharkhungerlevel: 275,
  sharkstarvelevel: 400,
  clickhungerunits: 20,
  highspeedhungerunits: 3,
  lowspeedhungerunits: 1,
  sharkvel: 308,
  addsharkcycle: 10,
  highspeedfactor: 1.5,
  lowspeedfactor: undefined as number | undefined,
  hardercycle: 15,
  perchvel: 308,
  perchvelLIMIT: 320,
  perchvelADD: 4,
  randomchangeperch: 1,
  changeperchlevel: 100,
  changeperchlevelADD: -8,
  changeperchlevelLIMIT: 40,
  changeperchodds: 10,
  changeperchoddsADD: 4,
  changeperchoddsLIMIT: 50,
};

export type Settings = Readonly<typeof DEFAULTS>;

/** What the player gave, by name. Anything but settings 4 to 23 takes no part in the rules. */
export type Given = Readonly<Record<string, unknown>>;

const BEGINNER = {
  sharkhungerlevel: 325,
  sharkstarvelevel: 450,
  hardercycle: 10,
  perchvel: 220,
  perchvelLIMIT: 300,
  perchvelADD: 10,
  changeperchlevel: 160,
  changeperchodds: 6,
};

const EXPERT = {
  sharkhungerlevel: 240,
  sharkstarvelevel: 360,
  hardercycle: 10,
  perchvel: 330,
  perchvelLIMIT: 400,
  perchvelADD: 10,
  changeperchlevel: 80,
  changeperchodds: 12,
};

export const LEVELS: readonly Settings[] = [{ ...DEFAULTS, ...BEGINNER }, DEFAULTS, { ...DEFAULTS, ...EXPERT }];

/** Each `given` is merged only once, since every frame asks. Null if it has no setting. */
const merged = new WeakMap<Given, Settings | null>();

/** Giving any setting, even at its default, turns off the level's own. */
export function settingsOf(level: number, given: Given): Settings {
  if (!merged.has(given)) {
    const own = Object.entries(given).filter(([name, value]) => name in DEFAULTS && value !== undefined);
    merged.set(given, own.length > 0 ? { ...DEFAULTS, ...Object.fromEntries(own) } : null);
  }
  return merged.get(given) ?? LEVELS[level];
}
