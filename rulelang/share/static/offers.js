// What is offered as the next step of a move, in the form that the workbench's board takes. `prompts.js` adds the words.

import { END, siteStep, typeOf, valueOf } from "./builder.js";
import { facts, NONE, siteName } from "./facts.js";
import { unique } from "./lists.js";
import { codeOf, ownerOfPlaced } from "./position.js";
import { describeWay } from "./scenes.js";
import { detailOf, isLanding, JUMP, PLACE, signOf, siteOf, SLIDE, START, TAKE } from "./scripts.js";

const ROLES = { [START]: "pick", [SLIDE]: "land", [JUMP]: "jump", [TAKE]: "take", [PLACE]: "place", null: "choose" };

export const NO_OFFERS = {
  targets: {},
  buttons: [],
  drops: [],
  hand: null,
  held: null,
  ahead: [],
  lifts: false,
  acted: false,
};

export function describeOffers(selection) {
  const { builder, offers, held } = selection;
  const steps = [...offers.keys()];
  const buttons = steps.filter((step) => typeOf(step) !== "site").map((step) => describeButton(builder, step));
  const placeInFile = ({ type, value }) => (type === "name" && value ? facts.moves[value - 1].place : 1e9);
  if (!facts.hasBoard) buttons.sort((one, other) => placeInFile(one) - placeInFile(other));
  const sites = steps.filter((step) => typeOf(step) === "site");
  return {
    targets: Object.fromEntries(sites.map((step) => [siteName(valueOf(step)), ROLES[offers.get(step)]])),
    buttons,
    drops: selection.drops.map(nameDrop),
    hand: selection.inHand && nameDrop(selection.inHand),
    held: siteName(held) ?? null,
    ahead: [...selection.ahead.map(siteName), ...builder.picks],
    lifts: selection.canLift,
    acted: selection.hasActed,
    entry: {
      forks: selection.ahead.map(siteName),
      isStarted: builder.steps.length > 0,
      isOnlyHeld: held !== NONE && !builder.steps.length,
      canRepeat: builder.offers.has(siteStep(held)),
      hasLanded: isLanding(signOf(builder.script.at(-1) ?? 0)),
      canDrop: builder.listDrops().size > 0 && !selection.inHand,
      canEnd: builder.offers.has(END),
      onlySows: selection.onlySows,
      placedKinds: unique(builder.nextTokens.filter((token) => signOf(token) === PLACE).map(detailOf)),
      picks: [...builder.asked.values()].map(({ sort, name }) => ({ sort, name })),
    },
  };
}

function nameDrop(piece) {
  const [player, kind] = piece.split(" ");
  return { player: facts.players[player].name, kind: facts.kinds[kind].name };
}

function describeButton(builder, step) {
  const button = { type: typeOf(step), value: valueOf(step) };
  if (!["kind", "choice", "rest"].includes(button.type)) return button;
  const moves = builder.movesAfter(step);
  const [{ result }] = moves;
  if (button.type === "kind") {
    const site = builder.script.map(siteOf).find((entered) => result.kindAt(entered) === button.value);
    const owner = site === undefined ? ownerOfPlaced(builder.state.position.turn, button.value) : result.ownerAt(site);
    return { ...button, code: codeOf(owner, button.value) };
  }
  const texts = unique([moves[0], moves.at(-1)]).map((move) => builder.state.write(move));
  const isDrawn = button.type === "choice" && moves.length === 1;
  return {
    ...button,
    text: texts.join(" … "),
    scene: isDrawn && { ...result.describe(), last: describeWay(moves[0]) },
  };
}
