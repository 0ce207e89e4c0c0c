// The worker in which the computer thinks. A new request ends the search for the one before.

import { playOut, search } from "./searches.js";

let latest = null;
let queue = Promise.resolve();

async function answer(request) {
  if (request.playouts) return self.postMessage(await playOut(request.playouts));
  const seed = Math.floor(Math.random() * 2 ** 53);
  const record = request.level ? await search(request, seed, () => request === latest).catch(() => null) : null;
  if (request === latest) self.postMessage({ turn: request.turn, record });
}

self.onmessage = ({ data }) => {
  latest = data;
  if (data) queue = queue.then(() => answer(data));
};
