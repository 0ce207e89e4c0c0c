// A game as the part of an address after `#`. That part never reaches a server.

import { facts } from "./facts.js";

export const SEATS = ["person", "easy", "medium", "hard"];

const VERSION = "1";

// FNV-1a. It tells a link that was cut short or mistyped.
function checksum(fields) {
  const bytes = new TextEncoder().encode(["v", "rules", "seats", "moves"].map((name) => fields.get(name)).join("\n"));
  return (bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(36);
}

// The moves that have been undone are left out.
export function writeLink({ moves, cursor, seats }) {
  const fields = new URLSearchParams({
    v: VERSION,
    rules: facts.stamp,
    seats: seats.join(" "),
    moves: moves.slice(0, cursor).join(" "),
  });
  fields.set("check", checksum(fields));
  return `#${fields}`;
}

// The game and the stamp of its rules, or null if the link is damaged.
export function readLink(link) {
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1).trim());
  if (fields.get("v") !== VERSION || fields.get("check") !== checksum(fields)) return null;
  const moves = (fields.get("moves") ?? "").split(" ").filter(Boolean);
  return {
    stamp: fields.get("rules"),
    game: { moves, cursor: moves.length, seats: (fields.get("seats") ?? "").split(" ") },
  };
}
