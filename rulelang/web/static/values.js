// The value of each move, in a list and on the board, and the card that holds that list and the review.

import { byId, element, fill, shape, worded } from "./dom.js";
import { menu } from "./fields.js";
import { reviewParts } from "./review.js";
import { send, view } from "./server.js";
import { _ } from "./words.js";

const SEARCHES = [
  ["mcts:0.5s", _("MCTS, half a second")],
  ["mcts:3s", _("MCTS, 3 seconds")],
  ["alphabeta:0.5s", _("Alpha-beta, half a second")],
  ["alphabeta:3s", _("Alpha-beta, 3 seconds")],
];

const board = byId("board");

byId("values").onclick = () => send(() => ({ do: "values", on: !view().values?.position }));
byId("review").onclick = () => send(() => ({ do: "review", on: !view().values?.review }));

export function showValues(now) {
  const { position = null, review = null, search, progress, stopped, failure } = now.values ?? {};
  byId("values").ariaPressed = Boolean(position);
  byId("review").ariaPressed = Boolean(review);
  byId("values").disabled = byId("review").disabled = Boolean(now.editor);
  byId("appraisal").hidden = !now.values;
  fill(byId("move-values"), [position, now.playing], () => (position ? listParts(position, now.playing) : []));
  fill(byId("game-review"), [review, now.cursor], () => (review ? reviewParts(review, now.cursor) : []));
  fill(byId("search"), [search], () => (search ? [searchMenu(search)] : []));
  showProgress(progress, stopped, failure);
  showBadges(now, position?.moves ?? []);
}

function searchMenu(search) {
  const choices = SEARCHES.some(([who]) => who === search) ? SEARCHES : [...SEARCHES, [search, search]];
  return menu([_("Estimate by")], "search", choices, search, (who) => send({ do: "search", who }));
}

// These elements stay, so that news cannot take the button from under a click.
function showProgress(progress, stopped, failure) {
  const bar = byId("progress");
  bar.hidden = !progress;
  if (typeof progress?.done === "number") bar.value = progress.done;
  else bar.removeAttribute("value");
  byId("doing").textContent = failure || (progress?.text ?? (stopped ? _("Stopped.") : ""));
  const button = byId("stop");
  button.hidden = !progress && !stopped;
  button.textContent = stopped ? _("Go on") : _("Stop");
  button.onclick = () => send({ do: "appraise", on: stopped });
}

// Beside an even share of the win.
function tone(value) {
  if (value === null) return "unknown";
  const shares = value * Math.max(view().players.filter(({ out }) => !out).length, 2);
  return shares > 1.2 ? "good" : shares < 0.8 ? "bad" : "level";
}

function listParts({ heading, basis, moves }, mayPlay) {
  const row = ({ text, sites, value, label, detail, played }, index) => {
    const meter = element("i");
    meter.style.width = `${100 * (value ?? 0)}%`;
    const point = (isOn) => () => {
      for (const spot of board.querySelectorAll(".spot")) {
        spot.classList.toggle("pointed", isOn && sites.includes(spot.dataset.site));
      }
    };
    const properties = {
      name: `value ${index}`,
      className: tone(value),
      title: mayPlay ? _("Play {move}", { move: text }) : "",
      onclick: () => send({ do: "move", text }),
      onpointerenter: point(true),
      onfocus: point(true),
      onpointerleave: point(false),
      onblur: point(false),
    };
    const parts = [
      element("code", {}, text, played && element("small", {}, ` ${_("played")}`)),
      element("span", { className: "meter" }, meter),
      element("b", {}, label),
      element("small", {}, detail),
    ];
    return element("li", {}, element("button", properties, ...parts));
  };
  return [
    element("h2", {}, heading),
    basis && element("p", { className: "basis" }, ...worded(basis)),
    moves.length > 0 && element("ol", { ariaLabel: _("The moves, the best first") }, ...moves.map(row)),
  ];
}

// A piece has the value of its best move. Once it is picked up, each site to which it can go has one.
function showBadges({ held, acted }, moves) {
  board.querySelector(".badges")?.remove();
  const badges = shape("g", { class: "badges", "aria-hidden": true });
  const taken = new Set();
  for (const [index, { sites, value, label }] of (acted ? [] : moves).entries()) {
    const site = held ? sites[0] === held && sites.at(-1) : sites[0];
    const spot = site && !taken.has(site) && value !== null && board.querySelector(`.spot[data-site="${site}"]`);
    if (!spot) continue;
    taken.add(site);
    const badge = shape("g", {
      class: `value ${tone(value)}${index ? "" : " best"}`,
      transform: `${spot.getAttribute("transform")} translate(0 ${Number(spot.dataset.top ?? 0) + 19})`,
      "data-value-of": site,
    });
    const width = 10 + 9 * label.length;
    const text = shape("text", { y: 5 });
    text.textContent = label;
    badge.append(shape("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }), text);
    badges.append(badge);
  }
  if (taken.size > 0) board.firstChild.append(badges);
}
