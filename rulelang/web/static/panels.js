// What lies beside the board: messages, the players, the options and the moves.

import { focusBoard } from "./board.js";
import { byId, element, fill, picture, worded } from "./dom.js";
import { menu, number } from "./fields.js";
import { reveal } from "./rules.js";
import { send } from "./server.js";
import { _ } from "./words.js";

const PLAYERS = [
  ["human", _("A person")],
  ["random", _("Random moves")],
  ["mcts:200", _("MCTS, weak")],
  ["mcts:1s", _("MCTS, 1 second")],
  ["mcts:5s", _("MCTS, 5 seconds")],
  ["alphabeta:1s", _("Alpha-beta, 1 second")],
  ["alphabeta:5s", _("Alpha-beta, 5 seconds")],
  ["perfect", _("Perfect (small games)")],
];

export function showPanels(now) {
  // What is typed in the editor has its errors there. A card that came and went would move the editor about.
  const isTyped = now.files.some((file) => file.is_changed) && (now.fault === null || now.diagnostics.length > 0);
  const { refusal, complaint, notice, hint, fault, diagnostics } = isTyped ? { ...now, fault: null, diagnostics: [] } : now;
  if (fill(byId("messages"), { refusal, complaint, notice, hint, fault, diagnostics }, messages)) {
    byId("messages").scrollTop = 0;
  }
  // A complaint may be about a value that was just chosen, which must then go back.
  fill(byId("seats"), [now.players, complaint], ([players]) => players.map(seat));
  fill(byId("options"), [now.options, complaint], ([options]) => options.map(option));
  showMoves(now);
  byId("about").textContent = now.about ?? "";
  byId("note").textContent = now.note;
  byId("keeping").textContent = now.keeping;
}

// The answer to the last click comes first, since a phone shows only the top of them.
function messages({ refusal, complaint, notice, hint, fault, diagnostics }) {
  const card = (id, heading, ...body) => element("div", { id, className: "card" }, element("b", {}, heading), ...body);
  const broken = fault !== null;
  return [
    refusal && card("refusal", refusal.heading, ...refusal.reasons.map(placed)),
    hint && card("advice", `${_("Hint: {move}", { move: hint.text })} `, playButton(hint.text)),
    notice && element("p", { id: "notice", className: "card" }, notice),
    complaint && element("pre", { id: "complaint", className: "card" }, complaint),
    (broken || diagnostics.length > 0) &&
      card(
        broken ? "fault" : "warnings",
        broken ? _("The rules do not load, so the last good ones stay in play") : _("The rules load, with warnings"),
        fault && element("p", {}, fault),
        ...diagnostics.map(placed),
      ),
  ];
}

function playButton(text) {
  const onclick = () => {
    focusBoard(); // the button is about to go
    send({ do: "move", text });
  };
  return element("button", { onclick }, _("Play it"));
}

// A message with a link to its line. On a phone the listing is out of sight, so the line is quoted too.
function placed({ message, help, file, line, column, quote }) {
  const place = [file?.split(/[\\/]/).pop(), line, column].filter(Boolean).join(":");
  const onclick = () => {
    reveal({ file, line });
    byId("rules").scrollIntoView({ block: "nearest" });
  };
  const link = line && element("button", { className: "place", onclick }, place);
  const quoted = quote && element("pre", { className: "narrow" }, quote);
  return element("p", {}, ...worded(`${message} `), link, help && element("small", {}, ...worded(help)), quoted);
}

function seat({ label: name, who, person, out, picture: markup }, player) {
  const known = PLAYERS.map(([value, label]) => [value, value === "human" && person ? person : label]);
  const choices = [...known, ...(known.some(([value]) => value === who) ? [] : [[who, who]]), ["", _("Other…")]];
  const change = (chosen) => {
    const wanted = chosen || prompt(_("A computer player and its budget, such as mcts:5000 or alphabeta:2s"), who);
    if (!chosen) field.lastChild.value = who;
    if (wanted) send({ do: "seat", player, who: wanted });
  };
  const label = out ? _("{player} (out)", { player: name }) : name;
  const field = menu([picture(markup), label], `seat ${player}`, choices, who, change);
  return field;
}

function option({ name, label, about, value, values, labels, least, most }) {
  const change = (chosen) => send({ do: "option", name, value: chosen });
  const check = (text, input) => (input.reportValidity() ? change(text) : (input.value = value));
  const choices = values?.map((word, index) => [word, labels[index]]);
  const field = values ? menu([label], name, choices, value, change) : number([label], name, [least, most], value, check);
  field.title = about ?? "";
  return field;
}

function showMoves({ moves, hidden, cursor }) {
  const item = ({ text, by, number, is_throw: isThrow }, index) => {
    const className = index + 1 === cursor ? "current" : index < cursor ? "" : "undone";
    const onclick = () => send({ do: "go", to: index + 1 });
    const button = element("button", { className, name: `move ${index}`, title: by, onclick }, text);
    if (number) button.style.counterSet = `move ${number}`;
    return element("li", { className: isThrow ? "throw" : "" }, button);
  };
  const list = byId("moves");
  const title = _("The present rules stop before this move");
  const cutOff = (text) => element("li", {}, element("s", { title }, text));
  if (fill(list, [moves, hidden, cursor], () => [...moves.map(item), ...hidden.map(cutOff)])) {
    list.scrollTop = (list.children[cursor - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  }
}
