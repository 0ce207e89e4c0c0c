// The review of the game so far: a plot of the value move by move, and where the game was lost.

import { element, shape, worded } from "./dom.js";
import { send } from "./server.js";
import { _ } from "./words.js";

const [WIDTH, HEIGHT, MARGIN] = [600, 110, 7];

export function reviewParts({ basis, length, lines, remarks }, cursor) {
  const isCrowded = lines.length > 1;
  const key = ({ name, colour }) => {
    const swatch = element("i");
    swatch.style.background = colour;
    return element("span", {}, swatch, name);
  };
  const player = lines[0].name;
  const caption = isCrowded ? lines.map(key) : [_("The value for {player}: a win is at the top.", { player })];
  return [
    element("h2", {}, _("Review")),
    length > 0 && plot(lines, length, cursor, remarks),
    length > 0 && element("p", { className: "basis key" }, ...caption),
    ...remarks.map(remark),
    length > 0 && basis && element("p", { className: "basis" }, ...worded(basis)),
  ];
}

function remark({ text, slip }, index) {
  const go = (to) => send({ do: "go", to });
  const button = (name, label, onclick) => element("button", { name: `${name} ${index}`, onclick }, label);
  const buttons = slip && [
    button("slip", _("Go to move {number}", { number: slip.number }), () => go(slip.place + 1)),
    button("before", _("See the choices"), () => go(slip.place).then(() => send({ do: "values", on: true }))),
  ];
  return element("p", { className: index ? "remark" : "remark main" }, `${text} `, ...(buttons ?? []));
}

// It is stretched to the card's width, so its dots are lines of no length with round ends.
function plot(lines, length, cursor, remarks) {
  const x = (place) => MARGIN + ((WIDTH - 2 * MARGIN) * place) / length;
  const y = (value) => HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * value;
  const upright = (place, kind) => shape("path", { class: kind, d: `M${x(place)} 0V${HEIGHT}` });
  const svg = shape("svg", {
    id: "plot",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": _("The value, move by move"),
  });
  svg.append(shape("path", { class: "level", d: `M0 ${y(1 / Math.max(lines.length, 2))}H${WIDTH}` }));
  if (remarks[0]?.slip) svg.append(upright(remarks[0].slip.place + 1, "slip"));
  svg.append(upright(cursor, "cursor"));
  for (const { colour, points } of lines) {
    const line = shape("g", { class: "line" });
    if (colour) line.style.stroke = colour;
    line.append(shape("polyline", { points: points.map(({ to, value }) => `${x(to)},${y(value)}`).join(" ") }));
    for (const { to, value, exact, title } of points) {
      const dot = shape("path", { class: exact ? "exact" : "estimate", d: `M${x(to)} ${y(value)}h0` });
      dot.appendChild(shape("title", {})).textContent = title;
      line.append(dot);
    }
    svg.append(line);
  }
  const places = lines.flatMap(({ points }) => points.map(({ to }) => to));
  svg.onpointerup = ({ clientX, button }) => {
    const box = svg.getBoundingClientRect();
    const away = (place) => Math.abs(x(place) - (WIDTH * (clientX - box.left)) / box.width);
    const [to] = places.sort((first, second) => away(first) - away(second));
    if (button === 0 && to !== undefined) send({ do: "go", to });
  };
  return svg;
}
