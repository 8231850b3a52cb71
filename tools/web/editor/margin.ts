/** The marks of breakpoints, which keep to their lines as the text is edited, and the line where the machine stands. */

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, lineNumbers } from '@codemirror/view';

export const setMarks = StateEffect.define<readonly number[]>();
export const setStandingLine = StateEffect.define<number | undefined>();

const MARK = new (class extends GutterMarker {
  override elementClass = 'cm-breakpoint';
})();
const STANDING = Decoration.line({ class: 'cm-standing' });

const marks = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(setMarks))?.value;
    const starts: number[] = lines?.map((line) => newDoc.line(line).from) ?? [];
    // A mark goes with the text after it, and must stay at the start of a line to be shown.
    for (const each = old.iter(); !lines && each.value; each.next()) {
      starts.push(newDoc.lineAt(changes.mapPos(each.from, 1)).from);
    }
    return RangeSet.of(
      [...new Set(starts)].map((from) => MARK.range(from)),
      true,
    );
  },
});

const standing = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, docChanged, newDoc }) {
    const effect = effects.find((each) => each.is(setStandingLine));
    if (effect?.value !== undefined) return Decoration.set(STANDING.range(newDoc.line(effect.value).from));
    return effect || docChanged ? Decoration.none : old;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function markedLines(state: EditorState): number[] {
  const lines: number[] = [];
  for (const each = state.field(marks).iter(); each.value; each.next()) lines.push(state.doc.lineAt(each.from).number);
  return lines;
}

export function margin(toggle: (line: number) => void): Extension {
  const mousedown = ({ state }: EditorView, { from }: { from: number }): boolean => {
    toggle(state.doc.lineAt(from).number);
    return true;
  };
  return [
    marks,
    standing,
    gutter({
      class: 'cm-breakpoints',
      markers: ({ state }) => state.field(marks),
      renderEmptyElements: true,
      domEventHandlers: { mousedown },
    }),
    lineNumbers({ domEventHandlers: { mousedown } }),
  ];
}
