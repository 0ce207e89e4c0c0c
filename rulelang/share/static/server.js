// Stands in for the workbench's server: one worker holds the game, and another thinks for the computer.

import { byId } from "./dom.js";

const LEAST_THINKING_MS = 400; // so that a person can see their own move before the answer

let latest = null;
let listener = null;
let queue = Promise.resolve();
let pending = 0;
let referee = null;
let thinker = null;
let asked = null; // the turn for which the computer is thinking, and since when

export const view = () => latest;

export function startWorker(name) {
  const source = [`globalThis.FACTS = ${JSON.stringify(byId("facts").textContent)};`, byId(name).textContent];
  const worker = new Worker(URL.createObjectURL(new Blob(source, { type: "text/javascript" })));
  worker.onerror = () => listener.fail();
  return worker;
}

// `prepare` makes a view of the referee's answer, `show` shows one, and `fail` says that the page cannot go on.
export function connect(given) {
  listener = given;
  referee = startWorker("referee");
}

// Commands go one after another. One that depends on those before it is given as a function, which may give nothing.
export function send(command) {
  document.body.dataset.pending = ++pending;
  queue = queue
    .then(() => carryOut(typeof command === "function" ? command() : command))
    .catch(listener.fail)
    .finally(() => (document.body.dataset.pending = --pending));
  return queue;
}

async function carryOut(command) {
  if (!command) return null;
  const answer = await new Promise((resolve) => {
    referee.onmessage = ({ data }) => resolve(data);
    referee.postMessage(command);
  });
  if (answer.failure) throw new Error(answer.failure);
  if (answer.scene) {
    latest = listener.prepare(answer);
    listener.show(latest, command);
    // After a move that proved too complex, the computer would only make it again.
    think(answer.refusal?.sort === "too complex" ? null : answer.request);
  }
  return answer;
}

function think(request) {
  if (request?.turn === asked?.turn) return;
  asked = request && { turn: request.turn, since: performance.now() };
  if (request && !thinker) {
    thinker = startWorker("thinker");
    thinker.onmessage = ({ data }) => {
      const wait = LEAST_THINKING_MS - (performance.now() - (asked?.since ?? 0));
      setTimeout(() => send(() => data.turn === asked?.turn && { do: "computer", ...data }), wait);
    };
  }
  thinker?.postMessage(request);
}
