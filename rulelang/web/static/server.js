// Talking to the workbench. It holds the whole game; the page only shows its latest view and sends commands.

import { byId } from "./dom.js";

const RETRY_MS = 1000;

let latest = null;
let show = () => {};
let queue = Promise.resolve();
let pending = 0;

export const view = () => latest;

function accept(next) {
  byId("offline").hidden = true;
  if (latest && next.run === latest.run && next.changes <= latest.changes) return;
  latest = next;
  show(next);
}

// A request that reaches no server fails with a TypeError, whose own words mean nothing to a player.
export function report(error) {
  if (error instanceof TypeError) byId("offline").hidden = false;
  else show({ ...latest, complaint: [error.message, latest.complaint].filter(Boolean).join("\n\n") });
}

export async function get(name, query = {}, signal = null) {
  return checked(await fetch(`api/${name}?${new URLSearchParams(query)}`, { signal }));
}

export async function post(name, data) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) };
  return (await checked(await fetch(`api/${name}`, request))).json();
}

// Resolves once every command so far has been carried out.
export const settled = () => queue;

async function checked(response) {
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// Commands go one after another, in the order in which they were given. One that depends on those before it is
// given as a function, which may also give nothing. The result is the view after it, unless no answer came.
export function send(command) {
  document.body.dataset.pending = ++pending;
  queue = queue
    .then(() => carryOut(typeof command === "function" ? command() : command))
    .catch(report)
    .finally(() => (document.body.dataset.pending = --pending));
  return queue;
}

// The workbench answers with a question if the command would discard moves.
async function carryOut(command) {
  if (!command) return null;
  const next = await post("do", { ...command, ask: true });
  accept(next);
  return next.confirm ? carryOut({ do: confirm(next.confirm) ? "confirm" : "decline", question: next.confirm }) : next;
}

// Show each new view: after a computer's move, a saved rule file, or a command from another tab.
export async function follow(listener) {
  show = listener;
  for (;;) {
    const known = latest && byId("offline").hidden ? `${latest.run}-${latest.changes}` : "";
    const next = await get("view", { known }).then((response) => response.json()).catch(() => null);
    if (next) {
      accept(next);
    } else {
      byId("offline").hidden = false;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
