// The game that the page shows: its moves so far, who plays each side, and the move that is being entered.
// A ply is a move or a throw. Those after the cursor have been undone.

import { siteStep } from "./builder.js";
import { facts, siteName, siteNumber } from "./facts.js";
import { describeOffers, NO_OFFERS } from "./offers.js";
import { TooComplex } from "./program.js";
import { describeWay, preview } from "./scenes.js";
import { NAME, signOf, START } from "./scripts.js";
import { Refusal, Selection } from "./selection.js";
import { State } from "./state.js";
import { identify } from "./ways.js";

const PERSON = "person";

export class Session {
  turns = 0; // how often the position or a seat has changed, so that a late answer of the computer's is known

  constructor(program) {
    this.program = program;
  }

  // Take up a game. If one of its moves cannot be played, throw a Refusal and keep the game that was there.
  open({ moves, cursor, seats, seed }) {
    const earlier = { plies: this.plies, cursor: this.cursor };
    Object.assign(this, { plies: [], cursor: 0 });
    try {
      this.#goTo(0);
      for (const text of moves) {
        const move = this.plies.length < facts.longestGame && this.state.findMove(text);
        if (!move) throw new Refusal("unplayable", { number: this.plies.length + 1 });
        this.#push(move, move);
      }
    } catch (error) {
      Object.assign(this, earlier);
      if (this.plies) this.#goTo(this.cursor);
      throw error;
    }
    Object.assign(this, { seats, seed });
    this.#goTo(Math.min(cursor, this.plies.length));
    this.#throwDice();
  }

  #goTo(cursor) {
    this.cursor = cursor;
    this.program.replay(this.plies.slice(0, cursor).map(({ record }) => record));
    this.#arrive();
  }

  #arrive() {
    this.state = new State(this.program);
    this.selection = null;
    this.turns++;
  }

  #push(move, way) {
    const { state, cursor } = this;
    const ply = {
      text: state.write(move),
      record: move.record,
      player: state.position.turn,
      isThrow: state.isChance,
      isNamed: signOf(move.script[0]) === NAME,
      roll: state.position.roll,
      drawn: describeWay(way),
    };
    try {
      this.program.makeMove(ply.record);
      this.#arrive();
    } catch (error) {
      this.#goTo(cursor);
      throw error;
    }
    if (this.plies[cursor]?.text !== ply.text) this.plies.splice(cursor, Infinity, ply);
    this.cursor++;
  }

  #play(move, way = move) {
    if (this.cursor >= facts.longestGame) throw new Refusal("too long");
    this.#push(move, way);
    this.#throwDice();
  }

  // A throw depends only on the seed and on its place in the game, so no undo gives another.
  #throwDice() {
    while (this.state.isChance && this.cursor < facts.longestGame) {
      const weights = this.state.listWeights();
      let left = drawFraction(this.seed, this.cursor) * weights.reduce((total, weight) => total + weight);
      const recorded = this.plies[this.cursor] && this.state.findMove(this.plies[this.cursor].text);
      const move = recorded ?? this.state.moves.find((_, place) => (left -= weights[place]) < 0) ?? this.state.moves[0];
      this.#push(move, move);
    }
  }

  get #isChoosing() {
    return this.state.moves.length > 0 && !this.state.isChance;
  }

  get #awaitsPerson() {
    return this.#isChoosing && this.seats[this.state.position.turn] === PERSON;
  }

  #isByPerson = ({ isThrow, player }) => !isThrow && this.seats[player] === PERSON;

  // ---- Commands

  execute(command) {
    if (command.do === "open") return this.open(command.game);
    if (command.do === "undo") return this.#undo();
    if (command.do === "redo") return this.#redo();
    if (command.do === "release") return this.selection?.release();
    if (command.do === "seat") return this.#changeSeat(command);
    if (command.do === "computer") return this.#playForComputer(command);
    if (!this.#awaitsPerson) throw new Refusal(this.state.outcome ? "over" : "wait");
    this.#enter(command);
    const { move, spellings } = this.selection.builder;
    if (move) this.#play(move, spellings.find((spelling) => spelling.move === move)?.way);
  }

  #undo() {
    const earlier = this.plies.slice(0, this.cursor).findLastIndex(this.#isByPerson);
    if (this.selection?.hasActed) this.selection.release();
    else if (earlier >= 0) this.#goTo(earlier);
  }

  #redo() {
    const later = this.plies.findIndex((ply, place) => place > this.cursor && this.#isByPerson(ply));
    this.#goTo(later < 0 ? this.plies.length : later);
  }

  #changeSeat({ player, who }) {
    this.seats = this.seats.map((old, place) => (place === player ? who : old));
    this.selection = null;
    this.turns++;
  }

  // Where the search has found nothing, any move will do.
  #playForComputer({ turn, record }) {
    if (turn !== this.turns) return;
    const { moves } = this.state;
    const identity = record && identify(record);
    this.#play(moves.find((move) => move.identity === identity) ?? moves[Math.floor(Math.random() * moves.length)]);
  }

  #enter(command) {
    const selection = (this.selection ??= new Selection(this.state));
    const step = `${command.type} ${command.value}`;
    if (command.do === "touch") this.#touch(siteNumber(command.site), false);
    if (command.do === "drop") this.#drop(siteNumber(command.from), siteNumber(command.site));
    if (command.do === "reserve") this.#touchReserve(command);
    if (command.do === "step" && selection.builder.offers.has(step)) selection.take(step);
  }

  #touch(site, isDropped) {
    try {
      this.selection.touch(site, isDropped);
    } catch (refusal) {
      if (refusal.sort !== "travel") throw refusal;
      this.#travel(refusal.from, site);
    }
  }

  #drop(from, site) {
    const { selection } = this;
    if (selection.hasActed && selection.offers.get(siteStep(from)) === START) selection.take(siteStep(from));
    if (from === selection.held && !selection.builder.move) this.#touch(site, true);
    else if (this.state.position.stacks.has(from) && !selection.canLift && !selection.hasActed)
      this.#travel(from, site);
  }

  // Its two ends are enough for a move, if no other has them.
  #travel(from, site) {
    const { moves, position } = this.state;
    const own = moves.filter(({ origin }) => origin === from);
    const fitting = own.filter(({ destination }) => destination === site);
    if (fitting.length === 1) {
      this.selection.builder = { move: fitting[0], spellings: [] };
      return;
    }
    const owner = position.ownerAt(from);
    const canStart = this.selection.start.offers.has(siteStep(from));
    if (!canStart && owner !== position.turn && facts.players[owner]) throw new Refusal("other's piece", { owner });
    const onlyCaptures = moves.every((move) => move.captured.length > 0);
    throw new Refusal("travel", { from: siteName(from), to: siteName(site), onlyCaptures });
  }

  #touchReserve({ player, kind }) {
    const isNamed = (name) => (each) => each.name === name;
    const piece = `${facts.players.findIndex(isNamed(player))} ${facts.kinds.findIndex(isNamed(kind))}`;
    if (!this.selection.drops.includes(piece) && this.selection.inHand !== piece) throw new Refusal("reserve");
    this.selection.touchReserve(piece);
  }

  // ---- What the page shows

  describe() {
    const { state, cursor, seats, seed } = this;
    const played = this.plies.slice(0, cursor);
    const last = played.findLast(({ isThrow }) => !isThrow);
    const selection = this.#awaitsPerson ? (this.selection ??= new Selection(state)) : null;
    return {
      ...(selection ? describeOffers(selection) : NO_OFFERS),
      scene: selection?.hasActed ? preview(selection.builder) : { ...state.position.describe(), last: last?.drawn },
      position: String(state.position),
      turn: state.position.turn,
      outcome: state.outcome,
      lastPly: last && { text: last.text, player: last.player, isNamed: last.isNamed, roll: last.roll },
      canUndo: Boolean(selection?.hasActed) || played.some(this.#isByPerson),
      game: { moves: this.plies.map(({ text }) => text), cursor, seats, seed },
      request: this.#isChoosing && !selection ? this.#describeRequest(played) : null,
    };
  }

  #describeRequest(played) {
    const { moves, position } = this.state;
    const tops = new Map([...position.stacks.keys()].map((site) => [site, position.ownerAt(site)]));
    const level = moves.length > 1 ? this.seats[position.turn] : null;
    return { turn: this.turns, level, records: played.map(({ record }) => record), owners: tops };
  }

  // Carry out a command, and give the view with the reason why it could not be, if so.
  answer(command) {
    let refusal = null;
    try {
      this.execute(command);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof TooComplex)) throw error;
      refusal = error instanceof Refusal ? { ...error } : { sort: "too complex" };
      if (this.selection?.builder.move) this.selection = null;
    }
    return this.plies ? { ...this.describe(), refusal } : { refusal };
  }
}

// A number from 0 up to 1 that is as good as random, by SplitMix64.
function drawFraction(seed, place) {
  let bits = BigInt.asUintN(64, (BigInt(seed) * 2n ** 20n + BigInt(place)) * 0x9e3779b97f4a7c15n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return Number((bits ^ (bits >> 31n)) >> 11n) / 2 ** 53;
}
