// Which game is on the board: a new one, one from a link, or one from the shelf. It is kept after every change.

import { facts } from "./facts.js";
import { readLink, SEATS, writeLink } from "./links.js";
import { writeRecord } from "./record.js";
import { send, view } from "./server.js";
import { keep, listKept, newKey } from "./shelf.js";
import { _ } from "./words.js";

let slot = null; // the key of the game on the board, and the text that is kept there
let keptAs = null; // the game as it was last kept

export const currentKey = () => slot?.key;

function fitSeats(seats) {
  const fits =
    Array.isArray(seats) && seats.length === facts.players.length && seats.every((who) => SEATS.includes(who));
  return fits ? seats : facts.players.map((_player, place) => (place === facts.first ? "person" : "medium"));
}

// The result is the number of a move that cannot be played, or 0 if the game is now on the board.
async function open({ moves, cursor, seats, seed }, place) {
  const newSeed = Math.floor(Math.random() * 2 ** 40);
  const game = {
    moves,
    cursor: Math.floor(cursor),
    seats: fitSeats(seats),
    seed: Number.isSafeInteger(seed) ? seed : newSeed,
  };
  const answer = await send({ do: "open", game, place });
  return answer?.refusal ? (answer.refusal.number ?? moves.length) : 0;
}

export function startNewGame() {
  const isUnused = view() && !view().lastPly && view().game.cursor === view().game.moves.length;
  return open({ moves: [], cursor: 0, seats: view()?.game.seats }, isUnused ? slot : null);
}

// This and the next two give what is to be said of the game, if anything.
export async function openKept(kept) {
  const failed = await open(kept.game, kept.isStale ? null : kept);
  if (!kept.isStale) return failed ? _("A saved game is damaged. It is kept under Earlier games.") : "";
  if (failed)
    return _("The rules have changed, and the saved game no longer fits them. It is kept under Earlier games.");
  return _("The rules have changed since this game was saved, but its moves are still legal.");
}

export async function openLink(text) {
  const link = readLink(text);
  if (!link) return _("This link is damaged or cut short, so its game was not opened.");
  const isSame = ({ game, isStale }) => game && !isStale && writeLink(game) === writeLink(link.game);
  const isStale = link.stamp !== facts.stamp;
  const known = !isStale && listKept().find(isSame);
  const failed = await open(known ? known.game : link.game, known || null);
  if (failed)
    return _("This link is of other rules: its move {number} is not legal here. Its game was not opened.", {
      number: failed,
    });
  return isStale ? _("This link was made under other rules, but its moves are still legal.") : "";
}

export async function openFirstGame() {
  const kept = listKept();
  const latest = kept.find(({ game, isStale }) => game && !isStale) ?? kept.find(({ game }) => game);
  const remarks = [kept.some(({ game }) => !game) && _("A saved game is damaged. It is kept under Earlier games.")];
  if (location.hash.length > 1) remarks.push(await openLink(location.hash));
  if (!view() && latest) remarks.push(await openKept(latest));
  if (!view()) await startNewGame();
  return remarks.filter(Boolean).join(" ");
}

// Keep the game on the shelf and in the address. The result is whether the shelf has it.
// A page that has only been opened changes neither, so that a link that it could not read is still there.
export function keepGame({ game, outcome, refusal }, command) {
  const isOpening = command.do === "open";
  if (isOpening && refusal) return true;
  if (isOpening) {
    const isFirst = slot === null;
    slot = command.place ?? { key: newKey(), text: null };
    keptAs = isFirst && (command.place || !command.game.moves.length) ? JSON.stringify(game) : null;
  }
  if (JSON.stringify(game) === keptAs) return slot.isKept ?? true;
  keptAs = JSON.stringify(game);
  slot = keep(slot, game, writeRecord(game, outcome));
  try {
    history.replaceState(null, "", writeLink(game));
  } catch {
    // some browsers allow only so many changes in a minute
  }
  return slot.isKept;
}
