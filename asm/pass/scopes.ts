/** Gives each name its key in the tables, from where it stands: in which module, under which label, in which call. */

import type { Report } from '../diagnostics/report.ts';
import { isLocal, type Name, withKey } from '../parse/vocabulary.ts';
import type { NameKind, Namespace, Namespaces } from './namespaces.ts';
import type { Section } from './sections.ts';

/** What local names belong to: a label, or one expansion of a macro. An expansion's are listed nowhere. */
type Owner = Pick<Name, 'key' | 'listed'>;

export class Scopes {
  namespace: Namespace;
  private owner: Owner = { key: '', listed: '' };
  private expansions = 0;
  private readonly hidden = new Set<string>();

  constructor(
    readonly namespaces: Namespaces,
    /** The innermost `ifused` section. */
    public section: Section,
    private readonly report: Report,
    /** Only pass 1 needs to note what each section defines and uses. */
    private readonly takesNotes: boolean,
  ) {
    this.namespace = namespaces.program;
  }

  /** Calls `read`, and then goes back to the present scope. */
  preserve(read: () => void): void {
    const { namespace, owner } = this;
    read();
    this.namespace = namespace;
    this.owner = owner;
  }

  noteInclude(module: string): void {
    if (!this.namespace.module) this.namespaces.addInclude(module);
  }

  enterModule(name: string): void {
    this.namespace = this.namespaces.module(name);
    this.owner = { key: `${name}:`, listed: name };
  }

  /** A macro's body uses the names of the namespace that defined it. */
  enterExpansion(home: Namespace): void {
    this.namespace = home;
    this.owner = { key: `#${++this.expansions}`, listed: null };
  }

  enterLabel({ key, spelling, listed = spelling }: Name): void {
    this.owner = { key, listed };
  }

  /** The key that a name would have if it were used here. */
  keyOf(spelling: string): string {
    return isLocal(spelling) ? this.owner.key + spelling : this.namespaces.keyOf(this.namespace, spelling);
  }

  /** The key that a name would have if it were defined here. */
  ownKeyOf(spelling: string): string {
    return isLocal(spelling) ? this.keyOf(spelling) : this.namespace.keyOf(spelling);
  }

  /** The key of a name that is used here. */
  use(spelling: string): string {
    if (isLocal(spelling)) return this.owner.key + spelling;
    const { namespace } = this;
    if (this.takesNotes) this.section.uses.add(namespace, spelling);
    return this.namespaces.keyOf(namespace, spelling);
  }

  /** A name that is defined here, with its key. */
  define(name: Name, kind: NameKind = 'other'): Name {
    if (this.takesNotes && !isLocal(name.spelling)) this.section.defines.add(this.namespace, name.spelling);
    return this.claim(name, kind);
  }

  /** As `define`, but the name does not make its section wanted. Several sections may share a variable. */
  claim(name: Name, kind?: NameKind): Name {
    const { namespace, owner } = this;
    const { spelling } = name;
    if (isLocal(spelling)) {
      return withKey(name, owner.key + spelling, owner.listed === null ? null : owner.listed + spelling);
    }
    this.namespaces.addName(namespace, spelling, kind);
    if (!namespace.module) this.checkHiding(name);
    if (!namespace.module && !namespace.long) return name;
    const key = namespace.keyOf(spelling);
    const isPublic = !namespace.module || this.namespaces.keyOf(this.namespaces.program, spelling) === key;
    return withKey(name, key, isPublic ? spelling : `${namespace.module}.${spelling}`, namespace.long);
  }

  private checkHiding({ spelling, place }: Name): void {
    const entry = this.namespaces.exports.get(spelling);
    if (!entry || entry.weak || this.hidden.has(spelling)) return;
    this.hidden.add(spelling);
    const what = `the "${spelling}" of the module ${entry.home.module}`;
    const message = this.namespaces.isBarredLabel(spelling)
      ? `this is ${what}, so the bar makes no variable of it`
      : `this hides ${what} from the program`;
    this.report.warn('hidden-name', message, place, 'give it another name if you need both');
  }
}
