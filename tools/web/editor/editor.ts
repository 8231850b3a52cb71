/**
 * The Write panel without its DOM: which program shows, its drafts, and its place as the page's current program.
 * Whatever the editor shows or changes becomes the current program, so that Run, Reset, links and reloads all mean it.
 */

import type { Transaction } from '@codemirror/state';
import { createNanoEvents } from 'nanoevents';
import type { Assembly, Dialect } from '../../../asm/types.ts';
import { withDefaults } from '../../../emulator/options.ts';
import { Analysis } from '../../language/analysis.ts';
import type { Edit } from '../../language/positions.ts';
import { optionsOf } from '../../program/open-project.ts';
import type { Program, Setup } from '../../program/program.ts';
import { filesOf, type Project, withContent, withDialect } from '../../program/project.ts';
import { UsageError } from '../../text/errors.ts';
import type { App } from '../logic/app.ts';
import { type Current, canRun, followLabels } from '../logic/current.ts';
import { Drafts, sameText } from '../logic/drafts.ts';
import type { Store } from '../logic/store.ts';
import { withoutDefaults } from '../logic/stored-setup.ts';
import { offsetsOf } from './language.ts';
import { type Entry, keyOf, type Workspace } from './workspace.ts';
import { Workspaces } from './workspaces.ts';

export type SourceEntry = Entry & { readonly project: Project };

interface EditorEvents {
  /** Another workspace shows, or another of its files. */
  show(): void;
  /** A transaction has been applied to the file that shows. */
  transaction(transaction: Transaction): void;
  /** The text has changed, and has been saved as a draft. */
  edit(): void;
}

const hasSource = (entry: Entry): entry is SourceEntry => entry.project !== undefined;

export class Editor {
  readonly events = createNanoEvents<EditorEvents>();
  readonly drafts: Drafts;
  /** The one that shows. */
  workspace!: Workspace;
  readonly #workspaces: Workspaces;
  /** The workspace that each version of a text, and each tape, belongs to. */
  readonly #owners = new WeakMap<Project | Program, Workspace>();
  /** The text's assembly, for when it is not the current program. */
  #assembled: Program | undefined;
  #analysis: Analysis | undefined;

  /**
   * Starts on what the tab showed before a reload, or on the current program. If that is only the game that the page
   * began with, and its source was not `asked` for, it starts on the latest draft or the first of `builtIn`.
   */
  constructor(
    private readonly app: App,
    tabStore: Store,
    private readonly builtIn: readonly SourceEntry[],
    asked = false,
  ) {
    this.drafts = new Drafts(app.store);
    this.#workspaces = new Workspaces(tabStore, {
      library: app.library,
      applied: (workspace, file, transaction) => this.#applied(workspace, file, transaction),
    });
    app.on('open', () => this.#follow());
    app.on('load', () => this.#noteLaunch());
    this.#begin(asked);
    this.#noteLaunch();
  }

  get entry(): SourceEntry {
    return this.workspace.entry as SourceEntry;
  }

  /** All that the editor can open. */
  get entries(): SourceEntry[] {
    return [
      ...this.drafts.list().map((draft): SourceEntry => ({ group: 'Drafts', ...draft, draft })),
      ...this.#workspaces.entries.filter(hasSource).filter(({ group }) => group === 'Opened'),
      ...this.builtIn,
    ];
  }

  /** The editor's text as a program. It is assembled again only after a change. */
  get program(): Program {
    const { project } = this.entry;
    if (this.app.project === project) return this.app.current.program;
    if (this.#assembled?.project !== project) {
      this.#assembled = this.app.openProject(project, this.workspace.launch?.program.game);
    }
    return this.#assembled;
  }

  get assembly(): Assembly {
    return this.program.assembly as Assembly;
  }

  /** What the language service knows of the editor's text. */
  get analysis(): Analysis {
    const { assembly, workspace } = this;
    if (this.#analysis?.assembly === assembly) return this.#analysis;
    const { project } = this.entry;
    const { library: kit } = this.app;
    const options = optionsOf(project, kit);
    const textOf = (file: string): string | undefined => workspace.contentOf(file, project);
    this.#analysis = new Analysis({ ...options, options, sources: project.sources, textOf, kit }, assembly);
    return this.#analysis;
  }

  /** Each file's edits are one step of its undo history. */
  applyEdits(edits: readonly Edit[]): void {
    const { workspace } = this;
    for (const file of new Set(edits.map((edit) => edit.file))) {
      const { doc } = workspace.stateOf(file);
      const own = edits.filter((edit) => edit.file === file);
      workspace.update(file, {
        changes: own.map(({ range, newText }) => ({ ...offsetsOf(doc, range), insert: newText })),
      });
    }
  }

  /** The program's own files, those that it includes from the library, and the one that shows. */
  get files(): string[] {
    const own = filesOf(this.entry.project).map(({ name }) => name);
    return [...new Set([...own, ...this.assembly.files.keys(), this.workspace.file])];
  }

  /** The workspace of the program that the machine is running. */
  get running(): Workspace {
    const { launch } = this.app.run;
    const version = launch.program.project ?? launch.program;
    const workspace = this.#owners.get(version) ?? this.#workspaces.find(entryOf(launch));
    this.#owners.set(version, workspace);
    return workspace;
  }

  /** True if the machine is running exactly the editor's text. */
  get isRunning(): boolean {
    const { project } = this.app.run.program;
    return this.running === this.workspace && project !== undefined && sameText(project, this.entry.project);
  }

  /** Shows an entry and runs it. */
  open(entry: SourceEntry): void {
    this.#show(entry);
    this.run();
  }

  /** Returns false for a file that neither the program nor the library has. */
  showFile(file: string): boolean {
    if (file === this.workspace.file) return true;
    if (this.workspace.contentOf(file) === undefined) return false;
    this.workspace.file = file;
    this.events.emit('show');
    return true;
  }

  /** Shows the running program's source, without starting it again. */
  showRunning(): void {
    const { project } = this.app.run.program;
    const { entry } = this.running;
    if (!project || this.isRunning) return;
    // A game that has been edited since it started is still the game, and not the draft.
    const game = this.builtIn.find((each) => each.group === 'Games' && sameText(each.project, project));
    const listed = this.entries.find((each) => keyOf(each) === keyOf(entry));
    this.#show(game ? { ...game, project } : (listed ?? { ...entryOf(this.app.run.launch), project }), project);
    this.#noteLaunch();
    this.select();
  }

  /** Makes the editor's text the page's current program, with the setup that it last ran with. */
  select(): void {
    if (this.app.project === this.entry.project) return;
    const { program } = this;
    const { launch } = this.workspace;
    const setup = launch ? followLabels(launch, program).setup : this.entry.draft?.hardware;
    this.app.select({ ...launch, program, setup, origin: 'editor' });
  }

  /** Returns false, and leaves the machine as it is, if the text has errors or no words. */
  run(): boolean {
    this.select();
    const runs = canRun(this.program);
    if (runs) this.app.reset();
    return runs;
  }

  /** This is an edit like any other, so it makes a draft. */
  changeDialect(dialect: Dialect): void {
    this.#edit(withDialect(this.entry.project, dialect));
    this.events.emit('show');
  }

  /** Deletes the draft that shows, and opens the next entry. */
  deleteDraft(): void {
    const { draft } = this.entry;
    if (!draft) return;
    const deleted = this.drafts.remove(draft);
    if (deleted) this.#workspaces.forget(this.workspace);
    // There may now be room for the drafts that had none.
    this.drafts.retry();
    this.open(this.entries[0]);
    if (!deleted) throw new UsageError(`"${draft.name}" is not deleted, because another tab has changed it.`);
  }

  /** Stores the workspaces for a reload. A draft that is not kept comes back as the current program instead. */
  save(): void {
    const { draft } = this.entry;
    this.#workspaces.save(draft && this.drafts.unsaved.includes(draft) ? '' : keyOf(this.entry));
  }

  #begin(asked: boolean): void {
    const { app } = this;
    const { project } = app;
    const { origin } = app.current;
    const before = this.entries.find((entry) => keyOf(entry) === this.#workspaces.shownBefore);
    if (project && before && sameText(before.project, project)) this.#show({ ...before, project });
    else if (project && before && origin === 'editor') {
      // Another tab has changed the draft.
      this.#show(before);
      app.edit(before.project);
      this.run();
    } else if (project && (asked || origin !== 'game')) this.#follow();
    else {
      this.#show(before ?? this.entries[0]);
      const played = app.run.timeline.history.operations.some(({ kind }) => kind === 'controls');
      if (origin === 'game' && !played) this.run();
    }
  }

  /** Shows a program that was opened elsewhere on the page. */
  #follow(): void {
    const { project } = this.app;
    if (project && project !== this.workspace?.entry.project) this.#show({ ...entryOf(this.app.current), project });
  }

  /** `version` is a text that belongs to the entry from now on. */
  #show(entry: SourceEntry, version = entry.project): void {
    this.drafts.open(entry.draft);
    this.workspace = this.#workspaces.find(entry);
    this.workspace.reopen(entry);
    this.#workspaces.markShown(this.workspace);
    for (const each of [version, entry.project]) this.#owners.set(each, this.workspace);
    this.events.emit('show');
  }

  /** Remembers how the running program was started. A draft is stored with its hardware. */
  #noteLaunch(): void {
    const { launch } = this.app.run;
    const { draft } = this.entry;
    this.running.launch = launch;
    if (this.running !== this.workspace || !draft || !this.drafts.isStored(draft)) return;
    const hardware = unusualHardware(launch.setup);
    if (JSON.stringify(hardware) === JSON.stringify(unusualHardware(draft.hardware))) return;
    this.workspace.entry = { ...this.entry, draft: this.drafts.save(draft.project, draft, Date.now(), hardware ?? {}) };
  }

  #applied(workspace: Workspace, file: string, transaction: Transaction): void {
    if (workspace === this.workspace && file === workspace.file) this.events.emit('transaction', transaction);
    if (transaction.docChanged)
      this.#edit(withContent(this.entry.project, file, transaction.newDoc.toString()), workspace);
  }

  #edit(project: Project, workspace = this.workspace): void {
    this.select();
    const earlier = this.entry;
    const hardware = earlier.draft ? earlier.draft.hardware : unusualHardware(this.app.current.setup);
    const draft = this.drafts.save(project, earlier.draft, Date.now(), hardware);
    workspace.entry = { group: 'Drafts', name: draft.name, project, draft };
    // The link or the file that the draft began from can still be opened as it was.
    if (earlier.group === 'Opened') this.#workspaces.find(earlier).launch = workspace.launch;
    this.#owners.set(project, workspace);
    this.app.edit(project);
    this.events.emit('edit');
  }
}

/** Undefined for the standard machine. */
function unusualHardware(setup: Setup = {}): Setup | undefined {
  return withoutDefaults(withDefaults(setup));
}

function entryOf({ program: { name, game, project }, origin }: Current): Entry {
  return origin === 'game' && game ? { group: 'Games', name: game.title, project } : { group: 'Opened', name, project };
}
