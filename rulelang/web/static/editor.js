// The position editor: a palette, the player to move, the counters, reserves and dice, who is out, and the text.

import { brush } from "./brush.js";
import { byId, element, fill, picture } from "./dom.js";
import { checkbox, menu, number } from "./fields.js";
import { send, view } from "./server.js";
import { _ } from "./words.js";

let chosen = 0;
let written = null;

const edit = (change) => send({ do: "edit", change });

function chosenTool() {
  const tools = view().editor.tools;
  return (tools[chosen] ?? tools[0]).tool;
}

// How many pieces a click adds to a stack, or takes off.
const chosenCount = () => Number(byId("count").querySelector("input")?.value ?? 1);

Object.assign(brush, { tool: chosenTool, count: chosenCount });

export function showEditor({ editor, players, turn, position, complaint }) {
  byId("editor").hidden = !editor;
  byId("game").hidden = Boolean(editor);
  if (!editor) {
    written = null;
    fill(byId("settings"), null, () => []);
    return;
  }
  fill(byId("tools"), editor.tools, (tools) => tools.map(toolButton));
  showChosen();
  fill(byId("count"), editor.most_at_once, (most) => [
    most && number([_("Pieces a click")], "count", [1, most], 1, () => {}),
  ]);
  showSettings(editor.counters, players.map(({ label }) => label), turn);
  // A complaint may be about a box that was just ticked, which must then go back.
  fill(byId("dice-and-out"), [editor.dice, editor.may_be_out ? players : [], complaint], ([dice, mayBeOut]) => [
    ...dice.map(dieField),
    ...mayBeOut.map(outField),
  ]);
  // What a person is typing stays until the position itself changes, so that a mistake can be mended.
  if (position !== written) byId("position").value = written = position;
}

// The fields stay in place while their values change, so that what is being typed in one survives news of another.
function showSettings(counters, names, turn) {
  const settings = byId("settings");
  fill(settings, [counters.map(({ label }) => label), names], () => [
    menu([_("To move")], "turn", [...names.entries()], turn, (player) => edit({ turn: Number(player) })),
    ...counters.flatMap((field, index) => [
      field.heading !== counters[index - 1]?.heading && element("h2", {}, field.heading),
      numberField(field),
    ]),
  ]);
  settings.querySelector("select").value = turn;
  for (const [index, input] of [...settings.querySelectorAll("input")].entries()) {
    const value = String(counters[index].value);
    if (input.dataset.known !== value) input.value = input.dataset.known = value;
  }
}

function dieField({ die, label, values, value }) {
  const choices = [["", _("not thrown")], ...values.map((each) => [each, String(each)])];
  return menu([label], `die ${die}`, choices, value ?? "", (text) => edit({ die, value: text ? Number(text) : null }));
}

function outField({ label, out }, player) {
  const text = _("{player} is out", { player: label });
  return checkbox([text], `out ${player}`, out, (checked) => edit({ player, out: checked }));
}

function numberField({ counter, label, short, value, most }) {
  const field = number([short ?? label], label, [0, most], value, (text, input) => {
    if (input.reportValidity()) edit({ counter, value: Number(text) });
  });
  field.lastChild.ariaLabel = label;
  return field;
}

// The position's text is read only when the edits before it have been made, the one still being typed too.
function apply() {
  if (byId("editor").contains(document.activeElement)) document.activeElement.blur();
  const counters = [...byId("settings").querySelectorAll("input")];
  if (counters.every((input) => input.reportValidity())) send(() => ({ do: "apply", text: byId("position").value }));
}

function toolButton({ label, picture: markup }, index) {
  const onclick = () => {
    chosen = index;
    showChosen();
  };
  return element("button", { onclick, title: label, ariaLabel: label }, markup ? picture(markup) : label);
}

function showChosen() {
  for (const [index, button] of [...byId("tools").children].entries()) button.ariaPressed = index === chosen;
}

byId("edit").onclick = () => send({ do: view().editor ? "cancel" : "edit" });
byId("clear").onclick = () => edit("clear");
byId("start").onclick = () => edit("start");
byId("position").onchange = (event) => edit({ text: event.target.value });
byId("apply").onclick = apply;
byId("cancel").onclick = () => send({ do: "cancel" });
