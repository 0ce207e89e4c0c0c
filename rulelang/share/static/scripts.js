// A script is the tokens by which a move is written, as in `model/move.py`.

import { facts, NONE, siteName } from "./facts.js";

export const { START, SLIDE, JUMP, TAKE, PLACE, NAME, ROLL } = facts.signs;

const JOINTS = { [START]: "/", [SLIDE]: "-", [JUMP]: "x", [TAKE]: "/x", [PLACE]: "/" };

export const signOf = (token) => (token >> 16) & 15;
export const siteOf = (token) => (token >> 20) - 1;
export const detailOf = (token) => token & 0xffff;
export const isLanding = (sign) => sign === SLIDE || sign === JUMP;

// The runs of tokens that a move's text has between its `/` signs.
export function splitParts(script) {
  const parts = [];
  for (const token of script) {
    if (parts.length && isLanding(signOf(token))) parts.at(-1).push(token);
    else parts.push([token]);
  }
  return parts;
}

// For each part, the sites on which its piece stood.
export function listStops(script) {
  return splitParts(script.filter((token) => siteOf(token) !== NONE)).map((part) => part.map(siteOf));
}

export function writeScript(script) {
  const [first] = script;
  if (signOf(first) === NAME) return detailOf(first) ? facts.moves[detailOf(first) - 1].name : "pass";
  if (signOf(first) === ROLL) return `roll:${script.map(detailOf)}`;
  const write = (token) => {
    const namesKind = signOf(token) === PLACE && facts.placedKinds > 1;
    return (namesKind ? `/${facts.kinds[detailOf(token)].name}@` : JOINTS[signOf(token)]) + siteName(siteOf(token));
  };
  return script.map(write).join("").slice(1);
}
