// The workbench's page: it shows each view, and wires up the controls that belong to no panel.

import { focusBoard, showBoard } from "./board.js";
import { showCheck } from "./checks.js";
import { byId, fill, picture } from "./dom.js";
import { showEditor } from "./editor.js";
import "./exports.js";
import { showFiles } from "./files.js";
import { showPanels } from "./panels.js";
import { showRules } from "./rules.js";
import { follow, send, view } from "./server.js";
import { showValues } from "./values.js";
import { showVariants } from "./variants.js";

const KEYS = { u: "undo", r: "redo", h: "hint", v: "values", g: "review" };
const WITH_CONTROL = { z: "undo", y: "redo" };

function show(now) {
  const focused = document.activeElement;
  document.title = `${now.title} · rulelang`;
  byId("title").textContent = now.title;
  byId("status").textContent = now.status;
  byId("prompt").textContent = now.prompt;
  fill(byId("mover"), now.players[now.turn]?.picture ?? null, (markup) => [markup && picture(markup)]);
  byId("bar").className = now.turn === null ? "over" : now.busy ? "busy" : now.paused ? "paused" : "";
  byId("play").classList.toggle("boardless", !now.has_board);

  const editing = Boolean(now.editor);
  byId("edit").ariaPressed = editing;
  byId("undo").disabled = editing || !now.can_undo;
  byId("redo").disabled = editing || now.cursor === now.moves.length;
  byId("hint").disabled = now.busy || !now.playing;
  byId("move").disabled = byId("save").disabled = editing;

  showPanels(now);
  showFiles(now);
  showEditor(now);
  showBoard(now);
  showValues(now);
  showCheck(now);
  showRules(now);
  showVariants(now);
  // The keyboard is never left on a control that has gone or been disabled.
  if (focused.matches("button") && (focused.disabled || !focused.getClientRects().length)) {
    if (document.activeElement === focused || document.activeElement === document.body) focusBoard();
  }
}

for (const name of ["undo", "redo", "hint", "new"]) byId(name).onclick = () => send({ do: name });

byId("typing").onsubmit = async (event) => {
  event.preventDefault();
  const input = byId("move");
  const text = input.value;
  if (!text.trim()) return;
  input.select(); // so that a wrong move can be typed over, or mended
  await send({ do: "move", text });
  if (!view().refusal && !view().complaint && input.value === text) input.value = "";
};

byId("move").onkeydown = (event) => {
  if (event.key === "Escape") focusBoard();
};

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.target.closest("input, textarea, select, dialog, .cm-editor")) return;
  const key = event.key.toLowerCase();
  const withControl = event.ctrlKey || event.metaKey;
  const button = withControl && event.shiftKey && key === "z" ? "redo" : (withControl ? WITH_CONTROL : KEYS)[key];
  if (button) byId(button).click();
  else if (key === "escape") send({ do: "release" });
  else if (key === "m" && !withControl) byId("move").focus();
  else return;
  event.preventDefault();
});

follow(show);
