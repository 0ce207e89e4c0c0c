// The words above the board, on its buttons, and for a touch that leads to no move.

import { facts, NONE, siteName } from "./facts.js";
import { unique } from "./lists.js";
import { _ } from "./words.js";

const nameOf = (player) => facts.players[player].label;

export function writeStatus({ outcome, turn }) {
  return outcome ? outcome.text : _("{player} to move", { player: nameOf(turn) });
}

export function writePrompt(answer) {
  if (answer.outcome) return "";
  const next = answer.request ? _("Thinking…") : answer.entry && describeNextTouch(answer);
  const isEntering = answer.held || answer.hand || answer.acted;
  return [!isEntering && describeLastMove(answer), next].filter(Boolean).join(" ");
}

// The board shows a move that has sites, but not the dice with which it was made.
function describeLastMove({ lastPly }) {
  if (!lastPly) return "";
  const numbers = lastPly.roll.filter((number) => number !== NONE).join(", ");
  const fields = { player: nameOf(lastPly.player), numbers, move: showMove(lastPly.text) };
  if (lastPly.text === "pass") return numbers ? _("{player} threw {numbers} and passed.", fields) : _("{player} passed.", fields);
  if (numbers) return _("{player} threw {numbers} and played {move}.", fields);
  return lastPly.isNamed ? _("{player} played {move}.", fields) : "";
}

// A move's text with the game's words in place of the rule file's names.
export function showMove(text) {
  if (text === "pass") return _("Pass");
  if (text.startsWith("roll:")) return `(${text.slice("roll:".length)})`;
  const label = (things) => (name) => things.find((thing) => thing.name === name)?.label ?? name;
  return text
    .replace(/^[^/=:~@]+(?=$|[/:~])/, label(facts.moves))
    .replace(/=([^:~]+)/, (_whole, name) => `=${label(facts.kinds)(name)}`)
    .replace(/[^/]+(?=@)/g, label(facts.kinds))
    .replace(/\/([a-z]+)\b(?!@)/g, (_whole, name) => `/${label(facts.compass)(name)}`);
}

function describeNextTouch({ entry, targets, buttons, hand }) {
  const roles = Object.values(targets);
  const has = (type) => buttons.some((button) => button.type === type);
  const canPass = buttons.some(({ type, value }) => type === "name" && !value);
  if (entry.forks.length) {
    return _("Several chains land on {sites}. Choose another landing that tells them apart.", { sites: entry.forks.join(", ") });
  }
  if (entry.isOnlyHeld) return entry.canRepeat ? _("Click that piece again to make its move.") : _("That piece has no move.");
  if (canPass && buttons.length === 1 && !roles.length && !hand) return _("There is no move but to pass.");

  const names = buttons.filter(({ type, value }) => type === "name" && value).map(({ value }) => facts.moves[value - 1].label);
  const firstPiece = entry.onlySows ? _("choose where to sow from") : _("choose a piece");
  const goes = roles.includes("land") || roles.includes("jump");
  const choices = [
    roles.includes("pick") && (entry.isStarted ? _("choose the next piece of this move") : firstPiece),
    goes && (entry.hasLanded ? _("choose the next landing") : _("choose where it goes")),
    entry.canDrop && (roles.includes("pick") ? _("pick one from the reserve") : _("pick a piece from the reserve")),
    roles.includes("place") && askForSite(entry.placedKinds),
    ...unique(entry.picks.map(askForPick)),
    roles.includes("take") && _("choose a piece with a red ring to capture"),
    has("kind") && _("choose the kind of piece"),
    has("choice") && _("choose which move you mean"),
    names.length > 0 && _("play {move}", { move: names.join(" / ") }),
    canPass && _("pass"),
    entry.canEnd && _("end the move"),
    has("rest") && _("finish the move"),
  ];
  const text = choices.filter(Boolean).reduce((first, last) => _("{first}, or {last}", { first, last }));
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

function askForSite(kinds) {
  if (kinds.length !== 1) return _("choose a site for the new piece");
  return _("choose a site for the new {kind}", { kind: facts.kinds[kinds[0]].label });
}

function askForPick({ sort, name: place }) {
  const name = facts.pickNames[place];
  if (sort === "site") return _("choose a site for “{name}”", { name });
  return sort === "direction" ? _("choose a direction for “{name}”", { name }) : _("choose a number for “{name}”", { name });
}

export function labelButton({ type, value, text }) {
  if (type === "kind") return { label: facts.kinds[value].label };
  if (type === "name") return value ? { label: facts.moves[value - 1].label, about: facts.moves[value - 1].about } : { label: _("Pass") };
  if (type === "direction") return { label: facts.compass[value].label, angle: facts.compass[value].angle };
  if (type === "number") return { label: String(value) };
  if (type === "choice") return { label: showMove(text) };
  return type === "rest" ? { label: _("Finish the move"), about: showMove(text) } : { label: _("End the move") };
}

export function explain(refusal) {
  const site = siteName(refusal.site);
  const sentences = {
    over: () => _("The game is over."),
    wait: () => _("Wait for the computer to move."),
    unfinished: () => _("The move is not finished. Undo takes back its first part."),
    site: () => _("No legal move uses {site} like that.", { site }),
    reserve: () => _("That piece cannot be placed now."),
    forbidden: () => _("That move is forbidden: {reason}.", { reason: facts.forbids[refusal.forbid] }),
    "other's piece": () => _("That piece belongs to {player}.", { player: nameOf(refusal.owner) }),
    "ways differ": () => _("The ways to {site} differ in what they do. Choose where the piece lands first.", { site }),
    travel: () => {
      const sentence = _("That piece cannot go from {from} to {to} now.", refusal);
      return refusal.onlyCaptures ? `${sentence} ${_("Every legal move is a capture.")}` : sentence;
    },
    "too long": () => _("This game is too long for the page. Save it, and go on in the workbench."),
    "too complex": () => _("That move leads to a position with more moves than this page can find."),
  };
  return sentences[refusal.sort]?.() ?? "";
}
