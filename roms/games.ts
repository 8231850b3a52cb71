/** The built-in games. Each one's source is `roms/NAME/NAME.mac`, and its TypeScript is loaded only when wanted. */

import type { Bot, Game } from './kit/game.ts';

export interface BuiltInGame {
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  /** An SVG path on a square of 32, for the game's button in the page. */
  readonly emblem: string;
  /** What each button does, for the help beside the screen. */
  readonly controls: Readonly<Partial<Record<'left' | 'right' | 'thrust' | 'fire' | 'pen', string>>>;
  /** The rest of what a newcomer needs in order to play, in the words that the tube uses. */
  readonly guide: readonly string[];
  /** While the word at `label` has the value of the symbol `equals`, the game asks for letters, and `text` says so. */
  readonly prompt?: { readonly label: string; readonly equals: string; readonly text: string };
  /** Loads its settings and scores, if it has any, without the model and the trials that `load` brings. */
  readonly configuration?: () => Promise<Pick<Game, 'settings' | 'scores'>>;
  load(): Promise<Game>;
  /** A new bot, for a demo. */
  bot(): Promise<Bot>;
}

export const GAMES: readonly BuiltInGame[] = [
  {
    name: 'lander',
    title: 'Lunar Lander',
    summary: 'Set down upright and gently on a landing zone before the fuel runs out.',
    emblem: 'M12 4h8l4 4v6l-4 4h-8l-4-4V8zM11 18l-6 10H2m19-10 6 10h3M13 22l3 8 3-8',
    controls: { left: 'Tilt one step left', right: 'Tilt one step right', thrust: 'Start; hold to fire the engine' },
    guide: [
      'F is fuel, S is score and A is altitude. Under A are your speeds: drift (← or →) and fall (↓).',
      'Land upright on a row of lights, falling at under 100 and drifting at under 50. Otherwise you crash: MISSED, TILTED, TOO FAST or DRIFTING.',
      'Near the ground, TILT, DRIFT and FAST show what is still unsafe. To stop drifting, tilt against the arrow and thrust.',
      'A landing pays 50 fuel, and 50 points times the number under the zone, such as 5×.',
      'Sense switch 1 lets you survive a hard landing. Switch 2 halves the limits. With switch 3, a crash scores only on the lights. Switch 4 gives each descent a new moon.',
    ],
    load: async () => (await import('./lander/game.ts')).default,
    bot: async () => (await import('./lander/bot.ts')).createBot(),
  },
  {
    name: 'shark',
    title: 'Shark',
    summary: 'You are the shark. Eat the perch before you starve.',
    emblem: 'M31 17l-8-4h-3l-7-7v8l-6 2-6-6 2 8-2 6 6-4 8 2-1 4 6-4 7-2zM25 16h.1',
    controls: {
      left: 'Turn anticlockwise',
      right: 'Turn clockwise',
      thrust: 'Start; hold to swim faster',
      fire: 'On the title: top ten',
      pen: 'Turn to a mark',
    },
    guide: [
      'On the title, Left and Right choose the level: beginner, intermediate or expert.',
      'Catch the perch with your mouth. Your meals are at the top left, and your spare sharks at the lower right.',
      'The bar at the lower left is the time until you starve, and the tank blinks near its end. Turning and thrust shorten it; a meal refills it.',
      'The six marks under the tank are your six directions, and the bright one is where you are heading.',
      'At YOUR INITIALS, type three letters. Or Left and Right change the letter, Thrust accepts it and Fire goes back.',
    ],
    prompt: { label: 'screen', equals: 'signin', text: 'Type your initials' },
    configuration: () => import('./shark/configuration.ts'),
    load: async () => (await import('./shark/game.ts')).default,
    bot: async () => (await import('./shark/bot.ts')).createBot(),
  },
  {
    name: 'bumper',
    title: 'Bumper Cars',
    summary: 'Shove the other three cars into the wall, and never meet one head-on.',
    emblem: 'M2 2h28v28H2zM8 12h8l4 5-4 5H8zM26 7h-4v6h4z',
    controls: {
      left: "Turn to your car's left",
      right: "Turn to your car's right",
      thrust: 'Start a single round',
      fire: 'Start a tournament',
    },
    guide: [
      'You start in the middle, marked YOU. Every car drives on by itself, a square at a time, and turns right at the wall.',
      "An arrow on the floor shows a car's next turn. Yours appears when you press Left or Right.",
      'Drive into the side or the back of a car to shove it. A shove into the wall scores 100.',
      'A head-on costs one of your three hearts. In a single round, keep one until TIME runs out, and you win.',
      'A tournament has six rounds, each quicker than the last. Make the wall shoves that you NEED before TIME runs out.',
    ],
    load: async () => (await import('./bumper/game.ts')).default,
    bot: async () => (await import('./bumper/bot.ts')).createBot(),
  },
];

/** For the help and for messages: "a, b or c". */
export const GAME_NAMES = GAMES.map(({ name }) => name)
  .join(', ')
  .replace(/, (\w+)$/, ' or $1');

export function findGame(name: string): BuiltInGame | undefined {
  return GAMES.find((game) => game.name === name);
}
