// A packed position, read by the places that `model/layout.py` gives its components.

import { facts, NEUTRAL, NONE, siteName } from "./facts.js";
import { addTo, compare, isSame, range } from "./lists.js";

const { layout } = facts;

// The sites of the set that starts at a word.
export function readSet(halves, word) {
  const sites = [];
  for (let half = 0; half < 2 * layout.setWords; half++) {
    for (let bits = halves[2 * word + half]; bits; bits &= bits - 1)
      sites.push(32 * half + 31 - Math.clz32(bits & -bits));
  }
  return sites;
}

// A piece is known by its code, which is its place in `facts.pieces`.
export const codeOf = (owner, kind) => facts.pieces.findIndex((piece) => piece.owner === owner && piece.kind === kind);
export const ownerOfPlaced = (player, kind) => (facts.kinds[kind].isNeutral ? NEUTRAL : player);

// Each run of like pieces in a stack, from the bottom up.
export function listRuns(stack) {
  const runs = [];
  for (const code of stack) {
    if (runs.at(-1)?.code === code) runs.at(-1).count++;
    else runs.push({ code, count: 1 });
  }
  return runs;
}

export class Position {
  #stacks = null;

  constructor(program, halves) {
    this.program = program;
    this.halves = halves;
    this.turn = halves[2 * layout.turn];
    this.out = layout.out === null ? 0 : halves[2 * layout.out];
  }

  // For each occupied site, the codes of its pieces from the bottom up.
  get stacks() {
    if (!this.#stacks) {
      const runs = this.#ask("list_pieces", (count) => 3 * count);
      this.#stacks = new Map();
      for (let at = 0; at < runs.length; at += 6) {
        for (let left = runs[at + 4]; left; left--) addTo(this.#stacks, runs[at], runs[at + 2]);
      }
    }
    return this.#stacks;
  }

  #ask(kernel, countWords) {
    this.program.putRecord(this.halves);
    return this.program.readAnswer(countWords(this.program.call(kernel, [this.program.structs.game.address])));
  }

  #top(site) {
    return facts.pieces[this.stacks.get(site)?.at(-1)];
  }

  kindAt(site) {
    return this.#top(site)?.kind ?? NONE;
  }

  ownerAt(site) {
    return this.#top(site)?.owner ?? NONE;
  }

  counter(index, player) {
    return this.halves[2 * layout.counters[index * facts.players.length + player]];
  }

  get marks() {
    return layout.marks.map((word) => readSet(this.halves, word));
  }

  // Each die's number, or NONE.
  get roll() {
    return layout.dice.map((word) => this.halves[2 * word] - 1);
  }

  // All that a picture shows, as plain data of its own.
  describe() {
    const counters = facts.counters.map((_, index) => facts.players.map((_, player) => this.counter(index, player)));
    return { stacks: new Map(this.stacks), marks: this.marks, counters, roll: this.roll, out: this.out };
  }

  // As `notation/positions.py` writes it.
  toString() {
    const players = facts.players.map(({ name }) => name);
    const thrown = this.roll.filter((number) => number !== NONE);
    const parts = [
      [players[this.turn], "to move"],
      ...this.#writePieces(),
      ...this.#writeMarksAndCounters(),
      ...this.#writeReserves(),
      ...players.filter((_, player) => (this.out >> player) & 1).map((name) => [name, "out"]),
      ...(thrown.length ? [["roll", ...thrown]] : []),
    ];
    return parts.map((part) => part.filter((word) => word !== undefined).join(" ")).join("; ");
  }

  #writePieces() {
    const layers = new Map();
    for (const [site, stack] of [...this.stacks].sort(compare)) {
      listRuns(stack).forEach(({ code, count }, layer) => {
        const key = layer * facts.pieces.length + code;
        addTo(layers, key, (count > 1 ? `${count}*` : "") + siteName(site));
      });
    }
    return [...layers].sort(compare).map(([key, sites]) => {
      const { owner, kind } = facts.pieces[key % facts.pieces.length];
      return [facts.players[owner]?.name, facts.kinds[kind].name, ...sites];
    });
  }

  // Only those that are not as they start.
  #writeMarksAndCounters() {
    const byName = new Map();
    const initial = facts.marks.length
      ? this.#ask("find_initial_marks", () => facts.marks.length * layout.setWords)
      : [];
    this.marks.forEach((sites, index) => {
      const { name, isOnSites } = facts.marks[index];
      const canHave = (site) => (isOnSites ? siteName(site) : this.stacks.has(site));
      if (!isSame(sites, readSet(initial, index * layout.setWords).filter(canHave))) {
        addTo(byName, name, [name, ...sites.map(siteName)]);
      }
    });
    facts.counters.forEach(({ name, initial, isShared, reserve }, index) => {
      for (const player of reserve === null ? range(isShared ? 1 : initial.length) : []) {
        const value = this.counter(index, player);
        if (value !== initial[player])
          addTo(byName, name, [isShared ? undefined : facts.players[player].name, name, value]);
      }
    });
    return facts.declared.flatMap((name) => byName.get(name) ?? []);
  }

  #writeReserves() {
    return facts.players.flatMap(({ name }, player) => {
      const held = facts.reserves.map(({ kind, counter }) => ({ kind, counter, count: this.counter(counter, player) }));
      if (held.every(({ counter, count }) => count === facts.counters[counter].initial[player])) return [];
      return [[name, "reserve", ...held.flatMap(({ kind, count }) => (count ? [count, facts.kinds[kind].name] : []))]];
    });
  }
}
