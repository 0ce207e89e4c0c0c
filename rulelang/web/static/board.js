// The board: its picture, the lit sites, and play by click, drag and keyboard. Shared pages have it too.

import { brush } from "./brush.js";
import { byId, element, fill, picture, shape } from "./dom.js";
import { reserveAt, showReserves, touchReserve } from "./reserves.js";
import { send, view } from "./server.js";
import { _ } from "./words.js";

const DRAG_PX = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ROLES = {
  pick: _("can move"),
  land: _("move here"),
  jump: _("capture here"),
  take: _("remove"),
  place: _("place here"),
  choose: _("choose this site"),
};

const board = byId("board");
let cursor = null; // the site that has the keyboard
let press = null; // the pointer that is down

const spots = () => [...board.querySelectorAll(".spot")];
const find = (kind, site) => board.querySelector(`.${kind}:is([data-site="${site}"], [data-at="${site}"])`);

export function focusBoard() {
  const hasOnlyButtons = Object.keys(view().targets).length === 0 && view().buttons.length > 0;
  const action = hasOnlyButtons ? byId("actions").querySelector("button") : null;
  (byId("chooser").querySelector("button") ?? action ?? find("spot", cursor))?.focus({ preventScroll: true });
}

export function showBoard(now) {
  const hadFocus = ["table", "actions"].some((id) => byId(id).contains(document.activeElement));
  fill(board, now.picture, (markup) => [withSpots(picture(markup))]);
  if (!find("spot", cursor)) cursor = Object.keys(now.targets)[0] ?? spots()[0].dataset.site;
  for (const spot of spots()) describe(spot, now);
  showReserves(now);
  board.querySelector(".hint-path").setAttribute("d", now.hint?.path ?? "");
  showButtons(now);
  const keptFocus = ["chooser", "actions"].some((id) => byId(id).contains(document.activeElement));
  if (hadFocus && !keptFocus) focusBoard();
  carry();
}

// Above the picture lies a spot for each site, which takes the clicks and shows what may be done there.
function withSpots(svg) {
  svg.setAttribute("role", "group");
  svg.querySelector("title").remove();
  svg.append(shape("path", { class: "hint-path" }));
  for (const site of svg.querySelectorAll(".site")) {
    const spot = site.cloneNode(true);
    spot.setAttribute("class", "spot");
    spot.dataset.site ??= site.dataset.at; // a shared page gives `data-site` to the spots alone
    spot.setAttribute("role", "button");
    const cy = site.dataset.top ?? 0; // of the top of a column
    spot.append(shape("circle", { class: "ring", cy, r: 27 }), shape("circle", { class: "dot", r: 9 }), shape("title", {}));
    svg.append(spot);
  }
  // No ring may cross the number of a heap.
  for (const count of svg.querySelector(".pit") ? svg.querySelectorAll(".piece > .count") : []) {
    const above = shape("g", { class: "above", transform: count.parentNode.getAttribute("transform") });
    above.append(count);
    svg.append(above);
  }
  return svg;
}

function describe(spot, now) {
  const site = spot.dataset.site;
  const piece = find("piece", site)?.querySelector("title").textContent;
  const role = now.targets[site];
  const hinted = now.hint?.sites.includes(site);
  const states = { occupied: piece, held: site === now.held, ahead: now.ahead.includes(site), hinted };
  spot.setAttribute("class", ["spot", role ?? "", ...Object.keys(states).filter((name) => states[name])].join(" "));
  spot.setAttribute("tabindex", site === cursor ? 0 : -1);
  spot.querySelector("title").textContent = [piece ?? site, ROLES[role]].filter(Boolean).join(": ");
}

// ---- Choices that are not sites. Those that tell moves apart open on the board, beside the piece.

function button({ type, value, label, about, angle, picture: markup }) {
  const onclick = () => send({ do: "step", type, value });
  const arrow = type === "direction" && element("i", {}, "➔");
  if (arrow) arrow.style.rotate = `${angle}deg`;
  const properties = { className: markup || arrow ? type : "primary", ariaLabel: label, title: about ?? "", onclick };
  return element("button", properties, markup && picture(markup), arrow, element("span", {}, label));
}

function showButtons(now) {
  const wouldHideSites = Object.keys(now.targets).length > 0;
  const floats = ({ type }) => ["kind", "choice", ...(wouldHideSites ? [] : ["direction", "number"])].includes(type);
  const chooser = byId("chooser");
  const controlButton = ({ do: command, label }) =>
    element("button", { className: "primary", onclick: () => send({ do: command }) }, label);
  fill(byId("actions"), [now.buttons.filter((choice) => !floats(choice)), now.control], ([choices, control]) => [
    ...choices.map(button),
    control && controlButton(control),
  ]);
  fill(chooser, now.buttons.filter(floats), (choices) => choices.map(button));
  chooser.hidden = !chooser.children.length;
  if (!chooser.hidden) place(chooser, find("spot", now.held) ?? board);
}

function place(popup, anchor) {
  const [table, at] = [byId("table"), anchor].map((node) => node.getBoundingClientRect());
  const within = (value, most) => `${Math.max(0, Math.min(value, most))}px`;
  popup.style.left = "0";
  const above = at.top - table.top - popup.offsetHeight - 6;
  popup.style.left = within(centre(anchor).x - table.left - popup.offsetWidth / 2, table.width - popup.offsetWidth);
  popup.style.top = within(above >= 0 ? above : at.bottom - table.top + 6, table.height - popup.offsetHeight);
}

function centre(node) {
  const box = node.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

// ---- The pointer

function touch(site) {
  cursor = site;
  if (!view().editor) return send({ do: "touch", site });
  return send({ do: "edit", change: { site, tool: brush.tool(), count: brush.count() } });
}

function siteAt(event) {
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  return under.map((node) => node.closest(".spot")).find(Boolean)?.dataset.site;
}

// The dragged piece follows the pointer, also in a picture that has arrived since the press.
function carry() {
  for (const piece of board.querySelectorAll(".carried")) {
    piece.classList.remove("carried");
    piece.style.translate = "";
  }
  board.querySelector(".in-hand")?.remove();
  const piece = press?.dragging && (press.reserve ? copyHeld() : view().held === press.site && findHeld(press.site));
  if (piece) {
    const scale = board.firstChild.getScreenCTM().a;
    board.firstChild.append(piece);
    piece.classList.add("carried");
    piece.style.translate = `${press.dx / scale}px ${press.dy / scale}px`;
  }
}

// A column keeps its place while its top piece is dragged.
function findHeld(site) {
  const stack = find("piece", site);
  const top = stack?.querySelector(":scope > .top");
  if (!top) return stack;
  const piece = shape("g", { class: "in-hand", transform: stack.getAttribute("transform") });
  piece.append(top.cloneNode(true));
  return piece;
}

// A reserve keeps its place while one of its pieces is dragged.
function copyHeld() {
  const place = board.querySelector(".reserve.held");
  const piece = place && shape("g", { class: "in-hand", transform: place.getAttribute("transform") });
  piece?.append(place.querySelector("g").cloneNode(true));
  return piece;
}

function startPress(event, details) {
  press = { ...details, x: event.clientX, y: event.clientY, dx: 0, dy: 0, dragging: false };
  board.setPointerCapture(event.pointerId);
}

board.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  const [site, reserve] = [siteAt(event), reserveAt(event)];
  if (reserve) {
    const picks = !view().editor && !reserve.isHeld && (reserve.isLit || event.pointerType !== "touch");
    startPress(event, { reserve, picks });
    if (picks) touchReserve(reserve);
  }
  if (!site) return;
  // A press only picks a piece up. All else waits for the release, as the press may start a drag or a scroll.
  const { editor, held, targets, acted, lifts } = view();
  const isFree = event.pointerType === "touch" ? targets[site] === "pick" : (targets[site] ?? "pick") === "pick";
  const isNext = acted ? targets[site] === "pick" : lifts && site !== held && isFree;
  const picks = !editor && isNext && find("piece", site);
  startPress(event, { site, picks });
  if (picks) touch(site);
});

// A finger on a piece that can move drags it. Anywhere else it scrolls the page.
board.addEventListener(
  "touchstart",
  (event) => {
    const holds = press && (press.picks || press.site === view().held || press.reserve?.isHeld);
    if (holds && event.touches.length === 1) event.preventDefault();
  },
  { passive: false },
);

board.addEventListener("pointermove", (event) => {
  if (!press) return;
  Object.assign(press, { dx: event.clientX - press.x, dy: event.clientY - press.y });
  press.dragging ||= Math.hypot(press.dx, press.dy) > DRAG_PX && !view().editor;
  carry();
});

board.addEventListener("pointerup", async (event) => {
  if (!press) return;
  const [ended, site] = [press, siteAt(event)];
  press = null;
  if (ended.reserve) {
    if (ended.dragging && site) await send(() => view().hand && { do: "touch", site });
    else if (!ended.picks && !ended.dragging) touchReserve(ended.reserve);
  } else if (ended.dragging && site && site !== ended.site) {
    cursor = site;
    await send({ do: "drop", from: ended.site, site });
  } else if (!ended.picks && site === ended.site) {
    touch(site);
  }
  carry();
});

board.addEventListener("pointercancel", () => {
  press = null;
  carry();
});

// ---- The keyboard

board.addEventListener("keydown", (event) => {
  const spot = event.target.closest(".spot");
  if (!spot || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" || event.key === " ") touch(spot.dataset.site);
  else if (event.key in ARROWS) moveCursor(spot, alongLine(spot, event) ?? nearest(spot, event.key));
  else return;
  event.preventDefault();
});

byId("chooser").addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
  const buttons = [...byId("chooser").children];
  const [across, down] = ARROWS[event.key];
  buttons.at((buttons.indexOf(event.target) + across + down) % buttons.length).focus();
  event.preventDefault();
});

// On a board of lines an arrow follows one, or stays. With Shift it leaves the lines.
function alongLine(from, { key, shiftKey }) {
  const ends = view().arrows?.[from.dataset.site];
  return ends && !shiftKey ? (find("spot", ends[key]) ?? from) : null;
}

// The nearest site in a key's direction, where straying sideways counts more than going far.
function nearest(from, key) {
  const [across, down] = ARROWS[key];
  const start = centre(from);
  let best = { cost: Infinity, spot: from };
  for (const spot of spots()) {
    const { x, y } = centre(spot);
    const ahead = (x - start.x) * across + (y - start.y) * down;
    const aside = Math.abs((x - start.x) * down - (y - start.y) * across);
    if (ahead > 1 && ahead + 2 * aside < best.cost) best = { cost: ahead + 2 * aside, spot };
  }
  return best.spot;
}

function moveCursor(from, to) {
  from.setAttribute("tabindex", -1);
  to.setAttribute("tabindex", 0);
  to.focus();
  cursor = to.dataset.site;
}
