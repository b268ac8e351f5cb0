import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";

const MAX_INDENT = 32;

const indents = new MatchDecorator({
  regexp: /^ *\S/g,
  decorate(add, from, to) {
    const style = `--hang: ${Math.min(to - from, MAX_INDENT) + 5}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

/** Long lines wrap, further in than they began, so that Python's blocks keep their shape. */
export const wrapping = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      lines: indents.createDeco(view),
      update(update) {
        if (update.docChanged || update.viewportChanged) this.lines = indents.createDeco(view);
      },
    }),
    { decorations: ({ lines }) => lines },
  ),
];
