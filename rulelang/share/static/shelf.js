// The games that this browser keeps. Each has a key of its own, so no game ever replaces another.
// Pages share their storage with others of the same host, or with all other files, and so a key has the rules' stamp.

import { facts } from "./facts.js";

const PREFIX = "rulelang game 1";

export const newKey = () =>
  `${PREFIX} ${facts.stamp} ${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

// The games of these rules, and those of earlier rules with this title or at this address. The latest come first.
export function listKept() {
  try {
    const kept = Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map(read);
    const isOurs = ({ isStale, title, path }) => !isStale || title === facts.name || path === location.pathname;
    return kept.filter(isOurs).sort((one, other) => other.time - one.time);
  } catch {
    return []; // the browser allows no storage
  }
}

function read(key) {
  const text = localStorage.getItem(key);
  const isStale = !key.startsWith(`${PREFIX} ${facts.stamp} `);
  try {
    const { title, path, time, game, record } = JSON.parse(text);
    const isWhole =
      game.moves.every((move) => typeof move === "string") && game.cursor >= 0 && typeof record === "string";
    if (isWhole && Number.isFinite(time)) return { key, text, isStale, title, path, time, game, record };
  } catch {
    // it is damaged
  }
  return { key, text, isStale, time: 0, game: null, record: text };
}

// Keep a game in place of what was last read or written under its key. If another tab has changed that, take a new key.
// The result has the key and the text for next time, and whether the browser took it.
export function keep({ key, text }, game, record) {
  const next = JSON.stringify({ title: facts.name, path: location.pathname, time: Date.now(), game, record });
  try {
    const ours = [text, null].includes(localStorage.getItem(key)) ? key : newKey();
    localStorage.setItem(ours, next);
    return { key: ours, text: next, isKept: true };
  } catch {
    return { key, text, isKept: false };
  }
}

export function discard(key) {
  localStorage.removeItem(key);
}
