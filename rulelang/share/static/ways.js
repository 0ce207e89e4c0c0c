// One way to make a move, read from what `trace_moves` wrote. `native/codegen/trails.py` describes a trail.

import { facts, NONE, siteName } from "./facts.js";
import { range, startsWith } from "./lists.js";
import { Position, readSet } from "./position.js";
import { siteOf } from "./scripts.js";

const { LEG, STEP, SITE, DIRECTION, NUMBER, HALFWAY } = facts.events;
const { positionWords, usedWords, setWords } = facts.layout;
const CAPTURED = positionWords + 1 + usedWords;
const SCRIPT = CAPTURED + setWords;
const TRAIL = SCRIPT + 1;

export const WAY_WORDS = TRAIL + 1;

export class Way {
  #result = null;
  #picks = null;

  // `work` is a copy of the scratch memory, in which the script and the trail lie.
  constructor(program, halves, work) {
    Object.assign(this, { program, halves, work });
    const ends = halves[2 * positionWords];
    this.origin = (ends & 0xffff) - 1;
    this.destination = (ends >>> 16) - 1;
    this.script = this.#readSequence(halves[2 * SCRIPT]);
  }

  #readSequence(place) {
    return range(this.work[2 * place]).map((index) => this.work[2 * (place + 1 + index)]);
  }

  get record() {
    return this.halves.slice(0, 2 * (positionWords + 1));
  }

  get identity() {
    return identify(this.halves);
  }

  get result() {
    return (this.#result ??= new Position(this.program, this.halves.subarray(0, 2 * positionWords)));
  }

  get captured() {
    return readSet(this.halves, CAPTURED);
  }

  // The set of the named moves that it ran, as numbers that order as the set does.
  get used() {
    return [...this.halves.subarray(2 * (positionWords + 1), 2 * CAPTURED)].map((half) => half >>> 0).reverse();
  }

  get #events() {
    const events = [];
    for (let at = this.halves[2 * TRAIL]; at !== facts.machine.NOTHING; at = this.work[2 * at]) {
      events.push([1, 2, 3].map((word) => this.work[2 * (at + word)]));
    }
    return events.reverse();
  }

  // Each travel: its sites, and the heading on leaving each but the last.
  get legs() {
    const legs = [];
    for (const [event, site, heading] of this.#events) {
      if (event === LEG) legs.push({ sites: [site], headings: [] });
      if (event === STEP) {
        legs.at(-1).sites.push(site);
        legs.at(-1).headings.push(heading);
      }
    }
    return legs;
  }

  // What `choose` gave, in order. A direction that the compass lacks has no text, and is left out.
  get picks() {
    return (this.#picks ??= this.#events.flatMap(([event, value, name]) => {
      if (event === SITE) return [{ sort: "site", value, name, text: siteName(value) }];
      if (event === NUMBER) return [{ sort: "number", value, name, text: String(value) }];
      const direction = event === DIRECTION && facts.compass[value];
      return direction ? [{ sort: "direction", value, name, text: direction.name }] : [];
    }));
  }

  // In a game with stacks, the position before it does anything more that is written than these sites.
  findHalfway(sites) {
    const isEntered = ([event, script]) =>
      event === HALFWAY && startsWith(sites, this.#readSequence(script).map(siteOf));
    const place = this.#events.findLast(isEntered)?.[2];
    return place && new Position(this.program, this.work.subarray(2 * place, 2 * (place + positionWords)));
  }
}

// The ways of one move agree in this. Without an origin, the destination does not count.
export function identify(record) {
  const ends = record[2 * positionWords];
  return `${(ends & 0xffff) - 1 === NONE ? 0 : ends} ${record.subarray(0, 2 * positionWords)}`;
}
