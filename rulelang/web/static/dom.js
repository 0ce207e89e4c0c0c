// Making elements. Strings always become text; only `picture` reads markup, and only the server's own SVG.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// Messages put the words of a rule file between backticks.
export function worded(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

export function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export function picture(markup) {
  return document.importNode(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement, true);
}

const shown = new WeakMap();

// Refill a container only if its data has changed, so that open menus, focus and scrolling survive other news.
export function fill(container, data, make) {
  const key = JSON.stringify(data);
  if (shown.get(container) === key) return false;
  shown.set(container, key);
  const focused = container.contains(document.activeElement) && document.activeElement.name;
  container.replaceChildren(...make(data).filter(Boolean));
  if (focused) container.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
  return true;
}

export function download(name, text, type = "text/yaml") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
