// A game as a record that `rulelang replay` reads. The page comes with all of it but the moves and the result.

import { facts } from "./facts.js";

const MOVES_A_LINE = 8;

// A text in JSON is one in YAML too.
export function writeRecord({ moves, cursor }, outcome) {
  const texts = moves
    .slice(0, cursor)
    .map((move) => (/^[a-z]\d+([-x][a-z]\d+)*$/.test(move) ? move : JSON.stringify(move)));
  const lines = [];
  for (let first = 0; first < texts.length; first += MOVES_A_LINE)
    lines.push(texts.slice(first, first + MOVES_A_LINE).join(", "));
  return `${facts.record.head}moves: [${lines.join(",\n  ")}]\n${outcome?.record ?? "result: ongoing\n"}${facts.record.tail}`;
}
