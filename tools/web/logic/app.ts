/** Holds the current program and the state that outlives it, starts runs, and sends the events that views listen to. */

import { base64urlnopad } from '@scure/base';
import { createNanoEvents } from 'nanoevents';
import { MAX_TAPE_LINES } from '../../../emulator/devices/reader.ts';
import { Tubes } from '../../../emulator/phosphor/tubes.ts';
import { WORD_MASK } from '../../../emulator/word.ts';
import type { BuiltInGame } from '../../../roms/games.ts';
import { SEED_LABEL } from '../../../roms/kit/game.ts';
import type { Patch } from '../../../roms/kit/memory.ts';
import type { DroppedFile } from '../../program/open-project.ts';
import { Pacer } from '../../program/pacer.ts';
import { type About, type Launch, type Program, patchWords, type Setup } from '../../program/program.ts';
import type { Project, TextFile } from '../../program/project.ts';
import { loadingOf, loads } from '../../program/tapes.ts';
import { UsageError } from '../../text/errors.ts';
import { type Current, canRun, followLabels, hardwareOf, isNewVersion } from './current.ts';
import { InputState } from './input-state.ts';
import { PageRun } from './page-run.ts';
import type { Store } from './store.ts';

/**
 * - `open`: `current` is another program, or a new version from outside the editor. Its source may have errors.
 * - `edit`: the current program's text has changed in the editor.
 * - `refuse`: `current` was to start, and cannot because of its errors.
 * - `load`: `run` is new, and has not started.
 * - `jump`: the machine has moved to another time, by a rewind, a reset or the debugger.
 * - `poll` and `frame`: before and after the machine runs in each animation frame.
 * - `warn`: there is something to tell the user about the run that has just loaded.
 */
type AppEvents = Record<'open' | 'edit' | 'refuse' | 'load' | 'jump' | 'poll' | 'frame', () => void> & {
  warn(text: string): void;
};

const NOTHING: Launch = { program: { name: 'No program' } };
/** The wall time that a debugger command may use in each frame. */
const DEBUGGER_MS = 12;

export class App {
  readonly input = new InputState();
  readonly pacer = new Pacer();
  readonly #tubes = new Tubes();
  readonly #events = createNanoEvents<AppEvents>();
  /** What the machine is running. It lags behind `current` while that has errors, or edits that have not been run. */
  run = new PageRun(NOTHING, this.input, this.#tubes);
  /** Fetches the assembler and the sources, and sets the next three fields. Call it before opening a source. */
  loadSources = async (): Promise<void> => {};
  /** Assembles a project with the library. Until the assembler is there, the program has only its text. */
  openProject = (project: Project, game?: BuiltInGame): Program => ({ name: project.sources[0].name, project, game });
  /** Files that any source may include. */
  library: readonly TextFile[] = [];
  /** The built-in games' sources, by which an edited game is known. */
  originals: readonly TextFile[] = [];
  /** The patches from each game's form, unless it holds the defaults. */
  readonly choices = new Map<BuiltInGame | undefined, readonly Patch[]>();
  /** The current program as it was opened, before any edits. */
  #opened: Current = NOTHING;
  /** The text after the last edit. It is assembled only when `current` is read. */
  #edit: { readonly project: Project; program?: Program } | undefined;
  /** True once the current program has run, and so has taken over the console's switches. */
  #started = false;
  /** The file names of the tapes that the user has mounted. */
  readonly #tapeNames = new WeakMap<Uint8Array, string>();
  readonly #about = new WeakMap<Program, About | undefined>();
  #jumps = 0;

  constructor(readonly store: Store) {
    this.run.timeline.apply({ kind: 'console', key: 'stop' });
  }

  /** The program that Run, Reset, a link and a reload all mean, with its edits and the switches as they stand. */
  get current(): Current {
    const program = this.#program;
    const { setup } = followLabels(this.#opened, program);
    const controls = this.#started ? { ...this.input.switches } : setup?.controls;
    const wiring = this.#started ? this.input.wiring : this.#opened.wiring;
    const origin = this.#edit ? 'editor' : this.#opened.origin;
    return {
      ...this.#opened,
      program,
      setup: { ...setup, controls },
      wiring,
      origin,
      choices: this.choices.get(program.game),
    };
  }

  /** The current program's text. Unlike `current`, it assembles nothing. */
  get project(): Project | undefined {
    return this.#edit?.project ?? this.#opened.program.project;
  }

  /** False until a program has started. */
  get hasRun(): boolean {
    return this.run.launch !== NOTHING;
  }

  /** Undefined if the running program is not one that the page knows. */
  get about(): About | undefined {
    const { program } = this.run;
    return program.game ?? program.about ?? this.#about.get(program);
  }

  /** The last tape that the user mounted in this run. */
  get mounted(): DroppedFile | undefined {
    const bytes = this.run.mountedTape;
    return bytes && { name: this.#tapeNames.get(bytes) ?? 'tape', bytes };
  }

  get #program(): Program {
    const [edit, { program }] = [this.#edit, this.#opened];
    if (!edit) return program;
    edit.program ??= this.openProject(edit.project, program.game);
    return edit.program;
  }

  /** Returns a function that removes the listener. */
  on<Event extends keyof AppEvents>(event: Event, listener: AppEvents[Event]): () => void {
    return this.#events.on(event, listener);
  }

  /** Makes a program current without starting it. A new version of the current one keeps its hardware and switches. */
  select(next: Current): void {
    const same = isNewVersion(this.#opened, next);
    const { setup } = this.#opened;
    this.#opened = same ? { ...next, setup: { drum: setup?.drum, ...next.setup, ...hardwareOf(setup) } } : next;
    this.#edit = undefined;
    this.#started &&= same;
    this.#events.emit('open');
  }

  /** Makes a program current and starts it. If it has errors, the machine runs on as it was. */
  open(next: Current): void {
    this.select(next);
    if (this.#startCurrent() && next.setup?.demo) this.startDemo(Math.random());
  }

  /** Replaces the current program's text. It keeps its game, hardware and settings, and starts at the next `reset`. */
  edit(project: Project): void {
    this.#edit = { project };
    this.#events.emit('edit');
  }

  /** Starts the current program afresh. If it has errors, restarts the one that is running. */
  reset(): void {
    if (!this.#startCurrent()) this.restart();
  }

  /** Restarts the running program as it is, whatever has been edited since. */
  restart(): void {
    this.#start(this.run.launch);
  }

  /** Resets the machine with other hardware, or with other words on the drum. */
  changeHardware(options: Setup): void {
    const changed = (launch: Current): Current => ({ ...launch, setup: { ...launch.setup, ...options } });
    this.#opened = changed(this.#opened);
    if (!this.#startCurrent()) this.#start(changed(this.run.launch));
  }

  /** Records what the running tape or snapshot has turned out to be. */
  describe(about: About | undefined): void {
    this.#about.set(this.run.program, about);
  }

  mount(name: string, tape: Uint8Array): void {
    if (tape.length > MAX_TAPE_LINES) throw new UsageError(`${name} has more lines than a tape's ${MAX_TAPE_LINES}.`);
    this.#tapeNames.set(tape, name);
    this.run.operate({ kind: 'mount', medium: tape });
  }

  /** The console's Read In. Memory stays as it is. A mounted program becomes the current one, but a patch does not. */
  readIn(address: number): void {
    const { run, mounted } = this;
    const image = mounted && loadingOf(mounted.bytes).image;
    if (mounted && image?.start !== undefined && loads(image, image.start) && !run.busy) {
      const program = { name: mounted.name, tape: mounted.bytes };
      this.select({ program, setup: { ...run.machine.options, drum: run.launch.setup?.drum }, origin: 'reader' });
      this.#started = true;
      this.input.wiring = undefined;
      this.#start(this.#opened, run);
    }
    this.run.operate({ kind: 'console', key: 'read-in', address });
  }

  /** `random`, from 0 to 1, gives the game's seed, unless the setup has one. */
  async startDemo(random: number): Promise<void> {
    const { program } = this.run;
    // The game's settings must be there before it starts again.
    await program.game?.configuration?.();
    const bot = await program.game?.bot();
    if (!bot || program !== this.run.program) return;
    this.restart();
    const [{ address, value }] = patchWords(program, [{ label: SEED_LABEL, words: [Math.floor(random * WORD_MASK)] }]);
    if (!this.run.settings.some((word) => word.address === address)) this.run.dbg.write(address, value);
    this.run.startDemo(bot);
  }

  /** Pressing a bound button ends a demo. */
  press(button: string, down: boolean): void {
    if (down && this.input.isBound(button)) this.run.endDemo();
    this.input.buttons.set(button, down);
  }

  /** Runs the machine for one animation frame. `now` reads the wall clock in milliseconds. */
  frame(frameMs: number, now: () => number): void {
    const { run } = this;
    this.#events.emit('poll');
    for (const endMs = now() + DEBUGGER_MS; run.busy && now() < endMs; ) run.advanceTask();
    if (this.#jumps !== run.jumps) this.#events.emit('jump');
    this.#jumps = run.jumps;
    run.advance(this.pacer.tick(frameMs));
    this.#events.emit('frame');
  }

  /** Returns false if the program has errors. */
  #startCurrent(): boolean {
    const launch = this.current;
    const { program, setup } = launch;
    if (!canRun(program)) {
      this.#events.emit('refuse');
      return false;
    }
    if (!this.#started) {
      const { testWord = 0, sense = 0, extend = false } = program.snapshot?.controls ?? {};
      this.input.switches = { testWord, sense, extend, controlBox: 0, ...setup?.controls };
      this.input.wiring = launch.wiring;
    }
    this.#started = true;
    this.#start(launch);
    const { lost } = followLabels(this.#opened, program);
    if (lost.length > 0)
      this.#events.emit('warn', `The source no longer has ${lost.join(', ')}, so what was set there is left out.`);
    return true;
  }

  /** With `earlier`, the machine goes on from that run's state. */
  #start(launch: Current, earlier?: PageRun): void {
    this.run = new PageRun(launch, this.input, this.#tubes, earlier);
    this.#jumps = -1;
    this.pacer.suspend();
    this.#events.emit('load');
    // After `load`, so that the command line's settings win over those of a game's form.
    this.run.set(launch.setup?.words ?? []);
    const { reader, keys, script } = launch.inputs ?? {};
    if (reader) this.mount(reader.name, base64urlnopad.decode(reader.data));
    if (keys) this.run.operate({ kind: 'type', text: keys, blind: script?.version === 1 });
    if (script) this.run.startScript(script, (text) => this.#events.emit('warn', text));
  }
}
