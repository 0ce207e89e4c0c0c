// A scene is what a picture shows, as plain data: a position, and the move that is drawn on it.

import { facts, NONE } from "./facts.js";
import { unique } from "./lists.js";
import { codeOf, ownerOfPlaced } from "./position.js";
import { detailOf, isLanding, listStops, PLACE, signOf, siteOf, TAKE } from "./scripts.js";

export function describeWay(way, script = way.script) {
  return { stops: listStops(script), legs: way.legs, captured: way.captured, isReleased: way.destination === NONE };
}

// A move that is half entered, as it would look on a real board.
export function preview(builder) {
  const { script, spellings, state } = builder;
  const [{ way }] = spellings;
  const legs = findEnteredLegs(way.legs, script);
  const passed = unique(legs.flatMap(({ sites }) => sites.slice(1)));
  const captured = passed.filter((site) => spellings.every(({ move }) => move.captured.includes(site)));
  const last = { ...describeWay(way, script), legs, captured };
  const scene = { ...state.position.describe(), last };
  if (facts.hasStacks) showHalfway(scene, builder);
  else showParts(scene, builder);
  return scene;
}

// Of a move's legs, those that the start of its script has got to.
function findEnteredLegs(legs, script) {
  const entered = [];
  for (const stops of listStops(script)) {
    stops.slice(1).forEach((end, place) => {
      const hop = [];
      for (const leg of legs) {
        if (leg.sites[0] !== (hop.at(-1)?.sites.at(-1) ?? stops[place]) || entered.includes(leg)) continue;
        hop.push(leg);
        if (leg.sites.at(-1) === end) return entered.push(...hop);
      }
    });
  }
  return entered;
}

// A site on which the ways differ stays as it was.
function showHalfway(scene, { script, spellings, state }) {
  const goingOn = spellings.filter((spelling) => spelling.script.length > script.length);
  const found = (goingOn.length ? goingOn : spellings).map(
    ({ way }) => way.findHalfway(script.map(siteOf)) || state.position,
  );
  const halfways = [...new Map(found.map((position) => [String(position.halves), position])).values()];
  if (halfways.length === 1) Object.assign(scene, halfways[0].describe(), { roll: scene.roll });
  for (const site of facts.sites.keys()) {
    const stack = halfways[0].stacks.get(site);
    if (halfways.some(({ stacks }) => String(stacks.get(site)) !== String(stack))) continue;
    if (stack) scene.stacks.set(site, stack);
    else scene.stacks.delete(site);
  }
}

function showParts(scene, builder) {
  const { stacks, last } = scene;
  let held = NONE;
  builder.script.forEach((token, at) => {
    const site = siteOf(token);
    if (signOf(token) === TAKE) {
      last.captured.push(site);
    } else if (signOf(token) === PLACE) {
      showPlaced(scene, builder, at);
    } else if (isLanding(signOf(token)) && stacks.has(held) && site !== held) {
      stacks.set(site, stacks.get(held));
      stacks.delete(held);
    }
    held = site;
  });
  const landed = listStops(builder.script.filter((token) => signOf(token) !== TAKE)).map((stops) => stops.at(-1));
  for (const site of last.captured.filter((victim) => !landed.includes(victim))) stacks.delete(site);
  scene.marks = scene.marks.map((sites, mark) =>
    sites.filter((site) => facts.marks[mark].isOnSites || stacks.has(site)),
  );
}

// The piece is not shown while its kind is still open.
function showPlaced(scene, { spellings, state }, at) {
  const [{ script, move }] = spellings;
  if (spellings.some((other) => other.script[at] !== script[at])) return;
  const [site, kind] = [siteOf(script[at]), detailOf(script[at])];
  const counter = facts.reserves.find((reserve) => reserve.kind === kind)?.counter;
  scene.counters[counter]?.forEach((count, player) => {
    if (move.result.counter(counter, player) < count) scene.counters[counter][player]--;
  });
  const stays = move.result.kindAt(site) === kind;
  scene.stacks.set(site, [codeOf(stays ? move.result.ownerAt(site) : ownerOfPlaced(state.position.turn, kind), kind)]);
}
