// The last move in SVG, as `view/last_move.py` draws it: a tint on its ends, its arrows, and a cross for each capture.

import { shape } from "./dom.js";
import { facts } from "./facts.js";
import { range, unique } from "./lists.js";
import { drawn, pathOf, UNIT } from "./shapes.js";
import { findTop } from "./stacks.js";

const { points, curves, middle, pits, measures } = facts.scenery;
const { PAPER, ROUTE, CAPTURE, RADIUS } = measures;

const plus = ([x, y], [across, down], times = 1) => [x + across * times, y + down * times];
const minus = (one, other) => plus(one, other, -1);

// Along one track, the arrows of several parts would hide each other.
const isDrawnByParts = (last) => facts.hasStacks && last.isReleased;

// `outlineOf` gives the path round a site.
export function drawBeneath({ last, stacks }, outlineOf) {
  const ends = unique(last.stops.flatMap((stops) => [stops[0], stops.at(-1)]));
  const tint = (site) =>
    shape("path", { d: outlineOf(site), transform: `translate(${points[site]})`, fill: ROUTE, opacity: 0.35 });
  return [
    ...ends.map(tint),
    ...(isDrawnByParts(last) ? [] : traceLegs(last.legs)).flatMap((curve) => drawArrow(curve, 6)),
    ...drawn(pits),
    ...last.captured.filter((site) => !stacks.has(site)).flatMap((site) => drawCross(points[site], 0.16 * UNIT)),
  ];
}

// What stacks would hide.
export function drawAbove({ last, stacks }) {
  const corner = [-0.36 * UNIT, 0.36 * UNIT];
  return [
    ...(isDrawnByParts(last) ? traceParts(last.stops, stacks) : []).flatMap((curve) => drawArrow(curve, 4.5)),
    ...last.captured
      .filter((site) => stacks.has(site))
      .flatMap((site) => drawCross(plus(points[site], corner), 0.08 * UNIT)),
  ];
}

// A curve for each piece that travels. It breaks only where a link wraps round the board.
function traceLegs(legs) {
  const found = [];
  const endingOn = new Map();
  for (const { sites, headings } of legs) {
    if (!endingOn.has(sites[0])) found.push([[points[sites[0]]]]);
    const curve = endingOn.get(sites[0]) ?? found.at(-1);
    endingOn.delete(sites[0]);
    headings.forEach((heading, step) => {
      const [first, ...others] = curves[`${sites[step]} ${heading}`] ?? [[null, points[sites[step + 1]]]];
      curve.at(-1).push(...first.slice(1));
      curve.push(...others.map((stroke) => [...stroke]));
    });
    endingOn.set(sites.at(-1), curve);
  }
  return found;
}

// A bow for each part, from the top of one stack to that of another. Each twin of a bow bends further.
function traceParts(parts, stacks) {
  return parts.flatMap((stops, place) => {
    const twin = parts.slice(0, place).filter((earlier) => String(earlier) === String(stops)).length;
    const tops = stops.map((site) => plus(points[site], [0, findTop(site, stacks.get(site)?.length ?? 0)]));
    const bows = tops
      .slice(1)
      .flatMap((end, at) => (String(end) === String(tops[at]) ? [] : bend(tops[at], end, twin)));
    return bows.length ? [[bows]] : [];
  });
}

function bend(start, end, twin) {
  const chord = minus(end, start);
  const across = plus([0, 0], [chord[1], -chord[0]], 1 / Math.hypot(...chord));
  const [x, y] = minus(middle, start);
  const reach = UNIT * (0.9 + 0.5 * twin) * (x * across[0] + y * across[1] < 0 ? -1 : 1);
  const controls = [
    start,
    plus(plus(start, chord, 0.2), across, reach),
    plus(plus(end, chord, -0.2), across, reach),
    end,
  ];
  return range(25).map((step) => {
    const [done, left] = [step / 24, 1 - step / 24];
    const weights = [left ** 3, 3 * left ** 2 * done, 3 * left * done ** 2, done ** 3];
    return controls.reduce((sum, control, place) => plus(sum, control, weights[place]), [0, 0]);
  });
}

// Its head stops at the rim of the piece that it points to.
function drawArrow(strokes, width) {
  const tip = shorten(strokes.at(-1), RADIUS);
  const shaft = shorten(tip, 0.22 * UNIT);
  const [x, y] = minus(tip.at(-1), shaft.at(-1));
  const head = `${pathOf([[tip.at(-1), plus(shaft.at(-1), [y, -x], 0.7), plus(shaft.at(-1), [-y, x], 0.7)]])}Z`;
  const line = pathOf([...strokes.slice(0, -1), shaft]);
  const drawIn = (stroke, extra) => [
    shape("path", { d: line, fill: "none", stroke, "stroke-width": width + extra, class: "route" }),
    shape("path", { d: head, fill: stroke, stroke, "stroke-width": 1 + extra }),
  ];
  return [...drawIn(PAPER, 3), ...drawIn(ROUTE, 0)];
}

function shorten(stroke, length) {
  const kept = [...stroke];
  let end = kept.pop();
  while (kept.length) {
    const back = minus(kept.at(-1), end);
    const gap = Math.hypot(...back);
    if (gap > length) return [...kept, plus(end, back, length / gap)];
    length -= gap;
    end = kept.pop();
  }
  return [end];
}

function drawCross(point, size) {
  const d = pathOf([size, -size].map((down) => [minus(point, [size, down]), plus(point, [size, down])]));
  return [
    shape("path", { d, stroke: PAPER, "stroke-width": 8 }),
    shape("path", { d, stroke: CAPTURE, "stroke-width": 4.5, class: "captured" }),
  ];
}
