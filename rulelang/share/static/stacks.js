// A site's pieces in SVG, as `view/stacks.py` draws them. Each single piece comes ready drawn.

import { shape } from "./dom.js";
import { facts, NEUTRAL } from "./facts.js";
import { drawn, group, text, UNIT } from "./shapes.js";

const { scenery } = facts;
const {
  MOST_SEEDS,
  GOLDEN_ANGLE,
  MOST_IN_COLUMN,
  UNCOUNTED,
  PILE_RADIUS,
  PILE_SQUASH,
  PILE_SIDE,
  LAYER,
  MOST_LAYERS,
  INK,
} = scenery.measures;

export function drawStack(site, stack, runs) {
  if (scenery.hasPits) return drawHeap(stack);
  if (stack.length === 1) return drawn(scenery.pieces[stack[0]].picture);
  return scenery.inward ? drawColumn(site, stack) : drawPile(stack, runs);
}

// How far below the point of its site the top piece of a stack is.
export function findTop(site, height) {
  const { COLUMN_STEP, COLUMN_LENGTH } = scenery.measures;
  return -UNIT * (scenery.inward?.[site] ?? 0) * Math.min(COLUMN_STEP * Math.max(height - 1, 0), COLUMN_LENGTH);
}

function drawCount(x, y, count, radius) {
  const width = Math.max(2 * radius, radius * (0.5 + 0.9 * String(count).length));
  const box = shape("rect", {
    x: -width / 2,
    y: -radius,
    width,
    height: 2 * radius,
    rx: radius,
    fill: "#fff",
    stroke: INK,
  });
  return group(
    [x, y],
    { class: "count" },
    box,
    text([0, 0], count, 1.35 * radius, { fill: INK, "font-weight": "bold" }),
  );
}

function drawEmblem(code, [x, y], radius, fill = "#fff") {
  const corners = scenery.emblems[facts.pieces[code].owner].map(([across, down]) => [
    x + across * radius,
    y + down * radius,
  ]);
  const stroke = { stroke: INK, "stroke-width": Math.min(1.3, radius / 5) };
  return shape("path", { d: `M${corners.join(" ")}Z`, fill, ...stroke, class: "emblem" });
}

const hasEmblem = (code) => scenery.emblems.length > 0 && facts.pieces[code].owner !== NEUTRAL;

function drawHeap(stack) {
  const seeds = stack.slice(-MOST_SEEDS);
  const spacing = Math.min(7.2, 20 / Math.sqrt(seeds.length));
  const drawSeed = (code, place) => {
    const far = seeds.length > 1 ? spacing * Math.sqrt(place + 0.5) : 0;
    const [cx, cy] = [far * Math.cos(GOLDEN_ANGLE * place), far * Math.sin(GOLDEN_ANGLE * place)];
    const fill = scenery.pieces[code].seed;
    if (hasEmblem(code)) return drawEmblem(code, [cx, -cy], 0.8 * spacing, fill);
    return shape("circle", { cx, cy, r: 0.76 * spacing, fill, stroke: INK, class: "seed" });
  };
  return [...seeds.map(drawSeed), drawCount(0.36 * UNIT, 0.38 * UNIT, stack.length, 10)];
}

function drawColumn(site, stack) {
  const shown = stack.slice(-MOST_IN_COLUMN);
  const top = findTop(site, shown.length);
  const last = shown.length - 1;
  const pieces = shown.map((code, place) =>
    group(
      [0, (top * place) / last],
      { class: place === last ? "top" : "layer" },
      ...drawn(scenery.pieces[code].picture),
    ),
  );
  const aside = scenery.pieces[stack.at(-1)].sign || hasEmblem(stack.at(-1)) ? 0.3 * UNIT : 0;
  return stack.length > UNCOUNTED ? [...pieces, drawCount(aside, top + aside, stack.length, 12)] : pieces;
}

function drawPile(stack, runs) {
  const layers = listLayers(stack, runs);
  const thickness = Math.min(LAYER, PILE_SIDE / layers.length);
  const hasLabels = thickness === LAYER && runs.length > 1;
  const levelOf = (place) => thickness * (layers.length / 2 - place - 1);
  const edges = layers.map(({ code, count }, place) => {
    const isLabelled = code !== null && hasLabels && (place < layers.length - 1 || count > 1);
    return group(
      [0, levelOf(place)],
      { class: "layer" },
      drawEdge(code, thickness),
      ...(isLabelled ? labelEdge(code, count) : []),
    );
  });
  const face = group([0, levelOf(layers.length - 1)], {}, ...drawn(scenery.pieces[stack.at(-1)].face));
  return [...edges, face, drawCount(0.37 * UNIT, 0.37 * UNIT, stack.length, 8)];
}

// A layer without a code stands for all the pieces that do not fit.
function listLayers(stack, runs) {
  if (runs.length > 1 && runs.length * LAYER <= PILE_SIDE && PILE_SIDE < stack.length * LAYER) return runs;
  const layers = stack.slice(-MOST_LAYERS).map((code) => ({ code, count: 1 }));
  if (runs.length > 1 && stack.length > MOST_LAYERS) layers[0].code = null;
  return layers;
}

function drawEdge(code, thickness) {
  const d = `M${-PILE_RADIUS},0v${thickness}a${PILE_RADIUS},${PILE_RADIUS * PILE_SQUASH} 0 0 0 ${2 * PILE_RADIUS},0V0Z`;
  if (code === null) return shape("path", { d, fill: "none", stroke: INK, "stroke-dasharray": "2 3" });
  return shape("path", {
    d,
    fill: scenery.pieces[code].colours.body,
    stroke: scenery.pieces[code].seam,
    "stroke-width": 0.9,
  });
}

function labelEdge(code, count) {
  const { sign, colours } = scenery.pieces[code];
  const middle = PILE_RADIUS * PILE_SQUASH + LAYER / 2;
  const label = count === 1 ? sign : `${sign}×${count}`;
  const border = { stroke: colours.face, "stroke-width": 9 / 4, "paint-order": "stroke" };
  return [
    label && text([0, middle], label, 9, { fill: colours.ink, "font-weight": "bold", ...border }),
    hasEmblem(code) && drawEmblem(code, label ? [-0.24 * UNIT, middle - 0.04 * UNIT] : [0, middle], 3.4),
  ].filter(Boolean);
}
