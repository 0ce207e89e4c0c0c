// The worker that holds the game. However many moves a position has, the page goes on answering.

import { facts } from "./facts.js";
import { loadProgram } from "./program.js";
import { Session } from "./session.js";

const session = loadProgram(facts.program).then((program) => new Session(program));

self.onmessage = ({ data }) =>
  session
    .then((ready) => self.postMessage(ready.answer(data)))
    .catch((error) => self.postMessage({ failure: String(error) }));
