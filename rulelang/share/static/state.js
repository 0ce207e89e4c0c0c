// The position at which the program of the rules stands, with its moves. It is good until the next move is made.

import { facts, NONE, siteName } from "./facts.js";
import { compare, groupBy, isSame, least, range, unique } from "./lists.js";
import { Position } from "./position.js";
import { TooComplex, TOP } from "./program.js";
import { ROLL, signOf, writeScript } from "./scripts.js";
import { Way, WAY_WORDS } from "./ways.js";

const WORDS_FOR_ALL_WAYS = 1 << 22; // past this, only the way by which each move is written can be entered
const MOST_WAYS = 200_000;

// A move is the way by which it is written.
export class State {
  #otherWays = null;
  #texts = new Map();
  #lookalikes = null;

  constructor(program) {
    const { game, root } = program.structs;
    this.program = program;
    this.position = new Position(program, program.read(root.position, facts.layout.positionWords));
    this.listed = this.#trace({}).sort(
      (one, other) => one.origin - other.origin || one.destination - other.destination,
    );
    this.struck = new Map(); // the moves that the history forbids, each with its place in `facts.forbids`
    for (const move of facts.forbids.length ? this.listed : []) {
      program.putRecord(move.record);
      const forbid = program.call("find_forbid", [game.address]);
      if (forbid) this.struck.set(move, forbid - 1);
    }
    const allowed = this.listed.filter((move) => !this.struck.has(move));
    const verdict = program.call("find_verdict", [game.address, BigInt(allowed.length)]);
    this.outcome = verdict ? facts.outcomes[`${verdict} ${this.position.out}`] : null;
    this.moves = verdict ? [] : allowed;
    this.isChance = this.moves.length > 0 && signOf(this.moves[0].script[0]) === ROLL;
  }

  #trace(limits) {
    const { program } = this;
    const count = program.call("trace_moves", [program.structs.game.address], limits);
    if (limits.allWays && count > MOST_WAYS) throw new TooComplex();
    const answer = program.readAnswer(count * WAY_WORDS);
    const work = program.read(program.work, program.get(program.work + 8 * TOP));
    const size = 2 * WAY_WORDS;
    return range(count).map((index) => new Way(program, answer.subarray(index * size, (index + 1) * size), work));
  }

  // The throws are listed from the least, as their weights are.
  listWeights() {
    const { program } = this;
    const count = program.call("weigh_throws", [program.structs.game.address]);
    return range(count).map((index) => program.get(program.stack + 8 * (facts.machine.ANSWER + index)));
  }

  // Every way to make a move, as far as that can be found.
  listWays(move) {
    if (!this.#otherWays) {
      try {
        this.#otherWays = groupBy(this.#trace({ allWays: 1, mostWords: WORDS_FOR_ALL_WAYS }), (way) => way.identity);
      } catch (error) {
        if (!(error instanceof TooComplex)) throw error;
        this.#otherWays = new Map();
      }
    }
    return this.#otherWays.get(move.identity) ?? [move];
  }

  findMove(text) {
    const starts = (move) => text.startsWith(writeScript(move.script));
    return this.moves.find((move) => starts(move) && this.write(move) === text);
  }

  // As `notation/move_writer.py` does: moves that would be written alike get one sort of suffix after another.
  write(move) {
    if (!this.#texts.has(move)) {
      this.#lookalikes ??= groupBy(this.listed, ({ script }) => writeScript(script));
      const alike = this.#lookalikes.get(writeScript(move.script));
      for (const each of alike) this.#texts.set(each, writeScript(each.script));
      for (const listSuffixes of [
        (moves) => moves.map((each) => this.#writePicks(each)),
        nameKinds,
        nameVictims,
        number,
      ]) {
        for (const sharers of groupBy(alike, (each) => this.#texts.get(each)).values()) {
          const suffixes = sharers.length > 1 ? listSuffixes(sharers) : [];
          suffixes.forEach((suffix, place) =>
            this.#texts.set(sharers[place], this.#texts.get(sharers[place]) + suffix),
          );
        }
      }
    }
    return this.#texts.get(move);
  }

  #writePicks(move) {
    if (!facts.pickNames.length) return "";
    const written = [move, ...this.listWays(move).filter((way) => isSame(way.script, move.script))];
    const rank = ({ picks }) => [picks.length, ...picks.flatMap(({ value, sort }) => [value, sort])];
    return least(written, rank)
      .picks.map(({ text }) => `/${text}`)
      .join("");
  }
}

// The sites on which each of some moves captures, and not all of them do.
export function listOwnVictims(moves) {
  const victims = moves.map((move) => move.captured);
  const common = victims[0].filter((site) => victims.every((sites) => sites.includes(site)));
  return victims.map((sites) => sites.filter((site) => !common.includes(site)));
}

function nameKinds(moves) {
  const kinds = moves.map((move) => move.result.kindAt(move.destination));
  const differ = unique(kinds).length > 1;
  return kinds.map((kind) => (differ && kind !== NONE ? `=${facts.kinds[kind].name}` : ""));
}

function nameVictims(moves) {
  return listOwnVictims(moves).map((sites) => (sites.length ? `:${sites.map(siteName)}` : ""));
}

function number(moves) {
  const ranks = moves.map((move) => [String(move.result), move.origin, move.destination, ...move.used]);
  const order = [...ranks].sort(compare);
  return ranks.map((rank) => `~${order.indexOf(rank) + 1}`);
}
