// CodeMirror with the workbench's help: colours, problems with their fixes, completion, hover, and marked lines.

import * as cm from "./codemirror.min.js";
import { element, worded } from "./dom.js";
import { post } from "./server.js";

const DELAYS_MS = { colours: 40, errors: 300 };
const COMPLETION_TYPES = {
  keyword: "keyword",
  function: "function",
  move: "function",
  rule: "function",
  piece: "class",
  site: "constant",
};

// Decorations that the workbench gives, and that follow the text until it gives new ones.
function makeLayer() {
  const replace = cm.StateEffect.define();
  const field = cm.StateField.define({
    create: () => cm.Decoration.none,
    update: (old, { effects, changes }) => effects.find((effect) => effect.is(replace))?.value ?? old.map(changes),
    provide: (self) => cm.EditorView.decorations.from(self),
  });
  return { field, show: (editor, ranges) => editor.dispatch({ effects: replace.of(cm.Decoration.set(ranges, true)) }) };
}

const colours = makeLayer();
const refusedLines = makeLayer();

export class RuleEditor {
  #timers = {};

  // `listener` hears of an edit, of the cursor, of the problems, of Ctrl+S, and of typing where none is allowed.
  constructor({ file, text, is_writable: isWritable }, listener) {
    Object.assign(this, { file, listener, problems: [] });
    const save = { key: "Mod-s", run: () => (listener.save(), true) };
    const leave = { key: "Escape", run: () => (listener.leave(), true) };
    const extensions = [
      cm.lineNumbers(),
      cm.lintGutter(),
      cm.history(),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": file }),
      cm.EditorState.readOnly.of(!isWritable),
      cm.EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      cm.tooltips({ parent: document.body }),
      cm.autocompletion({ override: [(context) => this.#complete(context)] }),
      cm.hoverTooltip((_editor, offset) => this.#hover(offset)),
      cm.keymap.of([
        save,
        { key: "Tab", run: cm.acceptCompletion },
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
        ...cm.searchKeymap,
        ...cm.lintKeymap,
        leave,
      ]),
      cm.EditorView.updateListener.of((update) => this.#follow(update)),
      cm.EditorView.domEventHandlers({ beforeinput: () => void (isWritable || listener.refuse()) }),
      colours.field,
      refusedLines.field,
    ];
    this.view = new cm.EditorView({ doc: text, extensions });
    this.check();
  }

  get text() {
    return this.view.state.doc.toString();
  }

  // Only the stretch that differs is replaced, so the cursor stays, and Ctrl+Z brings the old text back.
  set text(text) {
    const old = this.text;
    let [from, tail] = [0, 0];
    while (from < Math.min(old.length, text.length) && old[from] === text[from]) from++;
    while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    if (old !== text) this.view.dispatch({ changes, userEvent: "workbench" });
  }

  // The answer, or null if the text has changed meanwhile or the workbench is not running.
  async ask(ask, offset = this.view.state.selection.main.head) {
    const { doc } = this.view.state;
    const answer = await post("assist", { file: this.file, text: doc.toString(), ask, offset }).catch(() => null);
    return doc === this.view.state.doc ? answer : null;
  }

  #follow({ docChanged, selectionSet, transactions }) {
    if (docChanged) {
      this.problems = []; // their places are out of date
      this.check();
      if (!transactions.some((each) => each.isUserEvent("workbench"))) this.listener.edit();
    }
    if (docChanged || selectionSet) this.listener.point();
  }

  check() {
    const tasks = {
      colours: () => this.#colour(),
      errors: async () => (await this.#diagnose("errors")) && this.#diagnose("warnings"),
    };
    for (const [name, delay] of Object.entries(DELAYS_MS)) {
      clearTimeout(this.#timers[name]);
      this.#timers[name] = setTimeout(tasks[name], delay);
    }
  }

  async #colour() {
    const words = await this.ask("colours");
    if (words)
      colours.show(
        this.view,
        words
          .filter(({ style }) => style)
          .map(({ from, to, style }) => cm.Decoration.mark({ class: style }).range(from, to)),
      );
  }

  async #diagnose(depth) {
    const problems = await this.ask(depth);
    if (!problems) return false;
    const { doc } = this.view.state;
    const makeAction = ({ title, changes }) => ({
      name: title.replaceAll("`", ""),
      apply: () => {
        if (doc === this.view.state.doc) this.view.dispatch({ changes, userEvent: "input", scrollIntoView: true });
        this.view.focus();
      },
    });
    this.problems = problems.map((problem) => ({
      ...problem,
      line: doc.lineAt(problem.from).number,
      actions: this.view.state.readOnly ? [] : problem.fixes.map(makeAction),
      renderMessage: () =>
        element("span", {}, ...worded(problem.message), problem.help && element("small", {}, ...worded(problem.help))),
    }));
    this.view.dispatch(cm.setDiagnostics(this.view.state, this.problems));
    this.#keepCursorInSight(this.listener.diagnose);
    return true;
  }

  // The list of problems takes its room from the editor, and must not come up over the line that is being typed.
  #keepCursorInSight(resize) {
    const { scrollDOM, state, hasFocus } = this.view;
    const cursor = hasFocus && this.view.coordsAtPos(state.selection.main.head);
    const findOverhang = () => cursor.bottom - scrollDOM.getBoundingClientRect().bottom;
    const wasInSight = cursor && findOverhang() <= 1;
    resize();
    if (wasInSight && findOverhang() > 0) scrollDOM.scrollTop += findOverhang() + 4;
  }

  async #complete(context) {
    context.addEventListener("abort", () => {}, { onDocChange: true }); // a further key asks again
    const isInWord = context.matchBefore(/[\p{L}\p{N}_]+$/u);
    if (context.state.readOnly || !(context.explicit || isInWord)) return null;
    // The workbench drops a question when one about an older text reaches it later.
    const ask = () => !context.aborted && this.ask("complete", context.pos);
    const found = (await ask()) ?? (await ask());
    if (!found) return null;
    const makeOption = ({ text, sort, detail, meaning }, place) => ({
      label: text,
      detail,
      type: COMPLETION_TYPES[sort] ?? "variable",
      info: meaning ? () => element("div", {}, ...worded(meaning)) : undefined,
      boost: -Math.min(place, 99) / 10,
    });
    // Once a word is whole, Enter must start a new line.
    const typed = context.state.sliceDoc(found.from, context.pos);
    if (!context.explicit && found.items.some(({ text }) => text === typed)) return null;
    return { from: found.from, to: Math.max(found.to, context.pos), options: found.items.map(makeOption) };
  }

  async #hover(offset) {
    const found = await this.ask("hover", offset);
    const show = ({ sort, text }) => {
      if (sort === "code" || sort === "board") return element("pre", {}, text);
      return element("p", {}, ...(sort === "manual" ? worded(text) : [text]));
    };
    return (
      found && {
        pos: found.from,
        end: found.to,
        create: () => ({ dom: element("div", { className: "meaning" }, ...found.blocks.map(show)) }),
      }
    );
  }

  markRefused(lines) {
    const { doc } = this.view.state;
    const starts = [...new Set(lines)].filter((line) => line <= doc.lines).map((line) => doc.line(line).from);
    refusedLines.show(
      this.view,
      starts.map((from) => cm.Decoration.line({ class: "refused" }).range(from)),
    );
  }

  // Scroll the editor, but never the page: on a phone the board must stay where it is.
  reveal(line) {
    const { doc } = this.view.state;
    const scroll = () => {
      const { scrollDOM } = this.view;
      scrollDOM.scrollTop =
        this.view.lineBlockAt(doc.line(Math.min(line, doc.lines)).from).top - scrollDOM.clientHeight / 3;
    };
    scroll();
    requestAnimationFrame(() => doc === this.view.state.doc && scroll()); // only now are the wrapped lines measured
  }

  select(from, to) {
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }
}
