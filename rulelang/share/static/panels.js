// Beside the board: the dice, the players with their counters, the moves, and the earlier games.

import { byId, download, element, fill } from "./dom.js";
import { facts, NONE } from "./facts.js";
import { currentKey } from "./games.js";
import { paintAlone } from "./painting.js";
import { showMove } from "./prompts.js";
import { send } from "./server.js";
import { discard, listKept } from "./shelf.js";
import { _ } from "./words.js";

const WHO = {
  person: _("A person"),
  easy: _("Computer: easy"),
  medium: _("Computer: medium"),
  hard: _("Computer: hard"),
};

const figure = (label, value) => element("span", { className: "figure" }, element("small", {}, label), value);

export function showPanels({ scene, game, turn, outcome }) {
  const { counters, roll, out } = scene;
  const listCounters = (isWanted, player) =>
    facts.counters.flatMap((counter, index) =>
      counter.reserve === null && isWanted(counter)
        ? [figure(counter.label, element("b", {}, String(counters[index][player])))]
        : [],
    );
  fill(byId("dice"), [roll, counters], () => [
    ...roll.map((number, die) => number !== NONE && figure(facts.dice[die].label, drawDie(die, number))),
    ...listCounters(({ isShared }) => isShared, 0),
  ]);
  fill(byId("seats"), [game.seats, counters, out, outcome ? null : turn], () =>
    facts.players.map(({ label }, player) => {
      const isOut = (out >> player) & 1;
      const name = element(isOut ? "s" : "b", {}, label);
      const className = player === turn && !outcome ? "seat current" : "seat";
      const token = paintAlone(facts.scenery.tokens[player]);
      const own = listCounters(({ isShared }) => !isShared, player);
      return element("div", { className }, token, name, ...own, chooseSeat(player, game.seats[player]));
    }),
  );
  if (
    fill(byId("moves"), [game.moves, game.cursor], () =>
      game.moves.map((text, place) => listMove(text, place >= game.cursor)),
    )
  ) {
    byId("moves").scrollTop = byId("moves").children[game.cursor - 1]?.offsetTop ?? 0;
  }
}

function drawDie(die, number) {
  const face = facts.dice[die].faces[number];
  return face ? paintAlone(face) : element("b", { className: "thrown" }, String(number));
}

function chooseSeat(player, who) {
  const options = Object.entries(WHO).map(([value, label]) =>
    element("option", { value, selected: value === who }, label),
  );
  const onchange = (event) => send({ do: "seat", player, who: event.target.value });
  const ariaLabel = _("Who plays {player}", { player: facts.players[player].label });
  return element("select", { name: `seat-${player}`, ariaLabel, onchange }, ...options);
}

function listMove(text, isUndone) {
  return element(
    "li",
    { className: [isUndone && "undone", text.startsWith("roll:") && "throw"].filter(Boolean).join(" ") },
    showMove(text),
  );
}

export function showShelf(onOpen) {
  const earlier = listKept().filter(({ key, game }) => key !== currentKey() && game?.moves.length !== 0);
  byId("earlier").hidden = !earlier.length;
  fill(
    byId("shelf"),
    earlier.map(({ key, time }) => [key, time]),
    () => earlier.map((kept) => listKeptGame(kept, onOpen)),
  );
}

function listKeptGame(kept, onOpen) {
  const { key, game, time, isStale, record } = kept;
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short", hourCycle: "h23" });
  const fields = { when, count: game?.moves.filter((move) => !move.startsWith("roll:")).length };
  const text = isStale ? _("{when}, under earlier rules. Moves: {count}", fields) : _("{when}. Moves: {count}", fields);
  const button = (label, onclick) => element("button", { onclick }, label);
  const remove = () => {
    if (confirm(_("Delete this game for good?"))) discard(key);
    showShelf(onOpen);
  };
  return element(
    "li",
    {},
    element("span", {}, game ? text : _("A damaged game")),
    game && button(_("Open"), () => onOpen(kept)),
    button(_("Save"), () => download(facts.record.name, record)),
    button(_("Delete"), remove),
  );
}
