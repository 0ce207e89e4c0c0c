// The rule files beside the board: their tabs, their editors, and what is said of the one that is open.

import { focusBoard } from "./board.js";
import { byId, element, fill, worded } from "./dom.js";
import { Draft, fetchTexts } from "./drafts.js";
import { report, view } from "./server.js";
import { _ } from "./words.js";
import { RuleEditor } from "./writing.js";

const POINTING_MS = 120;

const drafts = new Map(); // by path. One that is out of sight keeps its history
let tabs = [];
let open = null;
let seen = {}; // what the last view had
let pointing = null; // what the cursor is on
let pointer = null;

// Resolves once the workbench has all that was typed.
export const flushDrafts = () => Promise.all(tabs.map((draft) => draft.flush()));

export const focusEditor = () => open?.editor.view.focus();

export async function showRules(now) {
  showSites(pointing);
  const isNewRun = now.run !== seen.run;
  const isKnown = (file) => drafts.get(file.path)?.file.is_writable === file.is_writable;
  for (const file of now.files.filter(isKnown)) drafts.get(file.path).file = file;
  if (!now.files.every((file) => isKnown(file) && !drafts.get(file.path).isBehind)) {
    try {
      for (const file of await fetchTexts()) isKnown(file) ? drafts.get(file.path).take(file) : add(file);
    } catch (error) {
      if (error instanceof TypeError) report(error);
    }
    if (now.changes !== view().changes || !now.files.every(isKnown)) return; // a later view draws them
  }
  const earlier = seen;
  seen = { ...now, reasons: JSON.stringify(now.refusal?.reasons ?? []) };
  const [first] = tabs;
  tabs = now.files.map(({ path }) => drafts.get(path));
  for (const draft of tabs) {
    draft.editor.file = draft.file.file;
    if (!draft.unsent && !draft.isBehind) draft.base = draft.file.base;
    if (isNewRun) draft.flush().then(draw);
  }
  if (!tabs.includes(open) || tabs[0] !== first) show(tabs[0]);
  if (seen.reasons !== earlier.reasons) markRefusal(now.refusal?.reasons ?? []);
  if (isNewRun || now.edition !== earlier.edition) open.editor.check(); // a base may have changed
  if (now.edition !== earlier.edition || now.position !== earlier.position) point();
  draw();
}

function add(file) {
  const listener = {
    edit: () => (draft.noteEdit(), draw()),
    point,
    diagnose: draw,
    save: () => file.is_writable && draft.save().then(draw),
    leave: focusBoard,
    refuse: () => byId("file-state").animate({ backgroundColor: ["var(--warning-wash)", "transparent"] }, 1500),
  };
  const draft = new Draft(file, new RuleEditor(file, listener));
  drafts.set(file.path, draft);
  if (draft.unsent) draft.flush().then(draw);
}

function show(draft) {
  if (open !== draft) {
    const hadFocus = open?.editor.view.hasFocus;
    open = draft;
    byId("source").replaceChildren(draft.editor.view.dom);
    if (hadFocus) focusEditor();
    draft.editor.check();
    point();
  }
  draw();
}

function markRefusal(reasons) {
  for (const { editor } of tabs)
    editor.markRefused(reasons.filter(({ file }) => file === editor.file).map(({ line }) => line));
  if (reasons.length) reveal(reasons[0]);
}

export function reveal({ file, line }) {
  const draft = tabs.find((each) => each.file.file === file);
  if (draft) show(draft);
  if (draft && line) draft.editor.reveal(line);
}

// ---- What the cursor is on

function point() {
  clearTimeout(pointer);
  pointer = setTimeout(async () => {
    const { editor } = open;
    pointing = editor.view.hasFocus ? await editor.ask("sites") : null;
    showSites(pointing);
    draw();
  }, POINTING_MS);
}

byId("source").addEventListener("focusin", point);
byId("source").addEventListener("focusout", point);

function showSites(found) {
  for (const spot of byId("board").querySelectorAll(".spot")) {
    const { site } = spot.dataset;
    const strength = found?.sites.includes(site) ? "strong" : found?.others.includes(site) && "faint";
    if (strength) spot.dataset.pointed = strength;
    else delete spot.dataset.pointed;
  }
}

function describePointing({ sort, name, sites }) {
  if (sort === "region") return _("The board shows the sites of `{name}`.", { name });
  return sites.length
    ? _("The board shows where `{name}` leads now.", { name })
    : _("No legal move uses `{name}` in this position.", { name });
}

// ---- Round the editor

function draw() {
  if (!open) return;
  const { file, editor } = open;
  fill(byId("tabs"), [tabs.map((draft) => [draft.file.path, draft.isChanged]), file.path], () => tabs.map(makeTab));
  byId("save-rules").hidden = byId("revert-rules").hidden = !file.is_writable;
  byId("save-rules").disabled = byId("revert-rules").disabled = !open.isChanged;
  const doesNotLoad = view().fault !== null && _("The rules do not load, so the last good ones stay in play");
  const saving = open.isChanged
    ? _("Not saved yet. The board follows the text.")
    : _("Saved in {file}.", { file: file.name });
  const standing = file.is_writable ? saving : _("This file cannot be changed here. New variant starts one that can.");
  byId("file-state").replaceChildren(...worded(doesNotLoad || (pointing && describePointing(pointing)) || standing));
  byId("file-state").className = doesNotLoad ? "broken" : "";
  fill(byId("conflict"), [file.path, file.conflict], () => (file.conflict ? describeConflict(open) : []));
  fill(byId("problems"), [file.path, editor.problems], () =>
    editor.problems.map((problem) => listProblem(editor, problem)),
  );
}

function makeTab(draft) {
  const { path, name } = draft.file;
  const properties = {
    name: path,
    title: path,
    ariaPressed: draft === open,
    onclick: () => (show(draft), focusEditor()),
  };
  return element("button", properties, draft.isChanged ? `${name} •` : name);
}

function listProblem(editor, problem) {
  const { severity, from, to, line, notes, actions } = problem;
  const place = element(
    "button",
    { className: "place", onclick: () => editor.select(from, to) },
    _("line {line}", { line }),
  );
  const listNote = (note) =>
    element(
      "button",
      { className: "place", onclick: () => reveal(note) },
      `${note.file.split(/[\\/]/).pop()}:${note.line}: ${note.message}`,
    );
  const fixes = actions.map(({ name, apply }) => element("button", { className: "fix", onclick: apply }, name));
  return element("li", { className: severity }, place, " ", problem.renderMessage(), ...notes.map(listNote), ...fixes);
}

function describeConflict(draft) {
  const { name, path, conflict } = draft.file;
  const theirs = element("pre", {});
  const read = async () =>
    (theirs.textContent = (await fetchTexts()).find((file) => file.path === path)?.on_disk ?? "");
  return [
    element("b", {}, _("{file} has changed on disk since you began to edit it.", { file: name })),
    element(
      "details",
      { ontoggle: () => read().catch(report) },
      element("summary", {}, _("The version on disk")),
      theirs,
    ),
    element("button", { onclick: () => draft.save(conflict) }, _("Save mine over it")),
    element("button", { onclick: () => draft.revert() }, _("Take the version on disk")),
  ];
}

byId("save-rules").onclick = () => open.save().then(draw);
byId("revert-rules").onclick = () => {
  if (confirm(_("Give up the unsaved changes to {file}?", { file: open.file.name }))) open.revert();
  focusEditor(); // so that Ctrl+Z brings back the text, and takes back no move
};
