// The shared page: it shows each view, and wires up the controls.

import { showBoard } from "./board.js";
import { byId, download, fill } from "./dom.js";
import { facts } from "./facts.js";
import { keepGame, openFirstGame, openKept, openLink, startNewGame } from "./games.js";
import { writeLink } from "./links.js";
import { paint, paintAlone } from "./painting.js";
import { showPanels, showShelf } from "./panels.js";
import { explain, labelButton, writePrompt, writeStatus } from "./prompts.js";
import { writeRecord } from "./record.js";
import { connect, send, view } from "./server.js";
import { _ } from "./words.js";

const KEYS = { u: "undo", r: "redo" };
const WITH_CONTROL = { z: "undo", y: "redo" };

function say(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

function prepare(answer) {
  const drawButton = ({ code, scene }) => {
    if (code === undefined) return scene && paint(scene);
    return new XMLSerializer().serializeToString(paintAlone(facts.scenery.pieces[code].picture));
  };
  const buttons = answer.buttons.map((button) => ({
    ...button,
    ...labelButton(button),
    picture: drawButton(button),
    scene: null,
  }));
  return { ...answer, buttons, picture: paint(answer.scene), arrows: facts.arrows, prompt: writePrompt(answer) };
}

function show(now, command) {
  byId("status").textContent = writeStatus(now);
  byId("prompt").textContent = now.prompt;
  fill(byId("mover"), now.outcome ? null : now.turn, (turn) => [
    turn !== null && paintAlone(facts.scenery.tokens[turn]),
  ]);
  byId("bar").className = now.outcome ? "over" : now.request ? "busy" : "";
  byId("undo").disabled = !now.canUndo;
  byId("redo").disabled = now.game.cursor === now.game.moves.length;
  showBoard(now);
  showPanels(now);
  say("refusal", now.refusal ? explain(now.refusal) : "");
  const isKept = keepGame(now, command);
  say("unsaved", isKept ? "" : _("This browser cannot keep the game. Use Save or Link to keep it."));
  if (command.do === "open") showShelf(async (kept) => say("notice", await openKept(kept)));
  else if (command.do !== "computer") say("notice", "");
  document.body.dataset.position = now.position;
}

function fail(error) {
  console.error(error);
  say("failure", _("The game cannot run in this browser. It needs one from 2023 or later."));
}

for (const name of ["undo", "redo"]) byId(name).onclick = () => send({ do: name });
byId("new").onclick = () => startNewGame().then(() => say("notice", ""));
byId("save").onclick = () => download(facts.record.name, writeRecord(view().game, view().outcome));
byId("show-rules").onclick = () => byId("rules").scrollIntoView({ behavior: "smooth" });

byId("link").onclick = () => {
  byId("address").value = location.href.split("#")[0] + writeLink(view().game);
  byId("local").hidden = location.protocol.startsWith("http");
  byId("link-dialog").showModal();
  byId("address").select();
};
byId("copy").onclick = async () => {
  byId("address").select();
  await navigator.clipboard?.writeText(byId("address").value).catch(() => document.execCommand("copy"));
  if (!navigator.clipboard) document.execCommand("copy"); // a page that came by plain http has none
  byId("link-dialog").close();
  say("notice", _("The link is copied."));
};
byId("close").onclick = () => byId("link-dialog").close();
byId("pasting").onsubmit = async (event) => {
  event.preventDefault();
  byId("link-dialog").close();
  say("notice", await openLink(byId("pasted").value));
};
addEventListener("hashchange", async () => location.hash.length > 1 && say("notice", await openLink(location.hash)));

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.target.closest("input, textarea, select, dialog")) return;
  const key = event.key.toLowerCase();
  const withControl = event.ctrlKey || event.metaKey;
  const button = withControl && event.shiftKey && key === "z" ? "redo" : (withControl ? WITH_CONTROL : KEYS)[key];
  if (button) byId(button).click();
  else if (key === "escape") send({ do: "release" });
  else return;
  event.preventDefault();
});

try {
  byId("play").classList.toggle("boardless", !facts.hasBoard);
  connect({ prepare, show, fail });
  openFirstGame().then((remark) => say("notice", remark));
} catch (error) {
  fail(error);
}
