// A scene as the workbench's picture. The bare board comes ready drawn, and the pieces are put on it here.
// Sites and pieces have their names in `data-at`, so that only what takes a site's clicks has `data-site`.

import { drawAbove, drawBeneath } from "./arrows.js";
import { picture, shape } from "./dom.js";
import { facts, siteName } from "./facts.js";
import { listRuns } from "./position.js";
import { drawn, group, title, UNIT } from "./shapes.js";
import { drawStack, findTop } from "./stacks.js";

const { scenery } = facts;
const bareBoard = picture(scenery.board);

export function paint(scene) {
  const svg = bareBoard.cloneNode(true);
  const outlines = new Map(
    [...svg.querySelectorAll(".site")].map((site) => [facts.sites.indexOf(site.dataset.at), site]),
  );
  const legend = svg.querySelector(".legend");
  const layer = (attributes, children) => group([0, 0], attributes, ...children);
  if (scene.last) {
    const outlineOf = (site) => outlines.get(site).firstChild.getAttribute("d");
    svg.querySelector(".site").before(layer({ class: "last" }, drawBeneath(scene, outlineOf)));
  }
  for (const [site, stack] of scene.stacks) {
    const runs = listRuns(stack);
    const attributes = { class: "piece", "data-at": siteName(site) };
    legend.before(
      group(scenery.points[site], attributes, title(nameStack(site, runs)), ...drawStack(site, stack, runs)),
    );
    if (scenery.inward) outlines.get(site).dataset.top = findTop(site, stack.length);
  }
  legend.before(...drawMarks(scene.marks));
  if (scene.last && facts.hasStacks)
    legend.before(layer({ class: "over", "pointer-events": "none" }, drawAbove(scene)));
  for (const place of svg.querySelectorAll(".reserve")) fillReserve(place, scene.counters);
  return new XMLSerializer().serializeToString(svg);
}

export function paintAlone(markup) {
  const svg = shape("svg", {
    viewBox: [-UNIT / 2, -UNIT / 2, UNIT, UNIT].join(" "),
    ...scenery.style,
    "aria-hidden": true,
  });
  svg.append(...drawn(markup));
  return svg;
}

function nameStack(site, runs) {
  const name = ({ code, count }) => facts.pieces[code].label + (count > 1 ? ` × ${count}` : "");
  return `${[...runs].reverse().map(name).join(", ")} ${siteName(site)}`;
}

function drawMarks(marks) {
  return marks.flatMap((sites, mark) =>
    sites.map((site) => {
      const [x, y] = scenery.points[site];
      const earlier = marks.slice(0, mark).filter((others) => others.includes(site)).length;
      return group(
        [x + 0.34 * UNIT, y - (0.34 - 0.22 * earlier) * UNIT],
        { class: "mark" },
        ...drawn(scenery.marks[mark]),
      );
    }),
  );
}

// The bare board has one piece in each place.
function fillReserve(place, counters) {
  const player = facts.players.findIndex(({ name }) => name === place.dataset.reserve);
  const { kind, counter } = facts.reserves.find((reserve) => facts.kinds[reserve.kind].name === place.dataset.kind);
  const count = counters[counter][player];
  const badge = place.querySelector(":scope > .count");
  place.dataset.count = count;
  place.querySelector("title").textContent = `${facts.players[player].label}: ${facts.kinds[kind].label} × ${count}`;
  place.querySelector("g").setAttribute("opacity", count ? 1 : 0.16);
  badge.querySelector("text").textContent = count;
  if (count > 99) badge.querySelector("text").setAttribute("font-size", 9);
  if (!count) badge.remove();
}
