// Making SVG. A point is in pixels, with y running downwards.

import { picture, shape } from "./dom.js";
import { facts } from "./facts.js";

export const { UNIT } = facts.scenery.measures;

const parsed = new Map();

// Copies of the elements within a picture that came with the page.
export function drawn(markup) {
  if (!parsed.has(markup)) parsed.set(markup, picture(`<svg xmlns="http://www.w3.org/2000/svg">${markup}</svg>`));
  return [...parsed.get(markup).cloneNode(true).children];
}

export function group(point, attributes, ...children) {
  const made = shape("g", { transform: `translate(${point})`, ...attributes });
  made.append(...children);
  return made;
}

export function text([x, y], content, size, attributes) {
  const made = shape("text", { x, y: y + 0.35 * size, "font-size": size, ...attributes });
  made.textContent = content;
  return made;
}

export function title(content) {
  const made = shape("title", {});
  made.textContent = content;
  return made;
}

export const pathOf = (strokes) => strokes.map((stroke) => `M${stroke.join(" ")}`).join("");
