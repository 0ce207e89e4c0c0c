// A move in the making, one step at a time. It offers what the workbench's `PointerBuilder` does, and never changes.
// A step is a text such as "site 12", and a spelling is a move with a way and a script by which it can be entered.

import { facts, NONE } from "./facts.js";
import { addTo, groupBy, isSame, range, startsWith, unique } from "./lists.js";
import { detailOf, isLanding, NAME, PLACE, signOf, siteOf, splitParts, START, TAKE } from "./scripts.js";
import { listOwnVictims } from "./state.js";

export const END = "end 0";
export const REST = "rest 0"; // all the steps that are left of the only move that fits

const CHOICES = 16; // more look-alikes than this are chosen among in several steps
const MOST_NUMBERS = 100;

export const siteStep = (site) => `site ${site}`;
export const typeOf = (step) => step.split(" ")[0];
export const valueOf = (step) => Number(step.split(" ")[1]);

const stepOfToken = (token) => (signOf(token) === NAME ? `name ${detailOf(token)}` : siteStep(siteOf(token)));
const stepOfPick = ({ sort, value }) => `${sort} ${value}`;
const orderSteps = (one, other) => typeOf(one).localeCompare(typeOf(other)) || valueOf(one) - valueOf(other);

export class Builder {
  offers = new Map(); // each possible next step, with the sign that it would have in the move's text, or null
  asked = new Map(); // the pick that each offer would give
  picks = []; // the texts of those that have been given
  nextTokens = [];
  spellings = [];
  move = null; // once nothing is left to choose
  groups = new Map(); // the moves behind the offers that come after the last token
  isPicking = true;

  constructor(state, steps = [], script = []) {
    Object.assign(this, { state, steps, script });
  }

  static begin(state) {
    const builder = new Builder(state);
    builder.#spell(
      [...groupBy(state.moves, ({ origin }) => origin).values()].flatMap((moves) => listSpellings(state, moves)),
    );
    return builder;
  }

  get moves() {
    const possible = new Set(this.spellings.map(({ move }) => move));
    return this.state.moves.filter((move) => possible.has(move));
  }

  after(step) {
    const builder = this.groups.has(step) ? this.#narrow(step) : this.#extend(step);
    const isPit = !this.steps.length && this.offers.get(step) === START && facts.sows;
    if (isPit && builder.moves.length === 1) builder.#finishWith(builder.moves[0]);
    const last = builder.script.at(-1);
    if (builder.script.length && isLanding(signOf(last))) {
      // The piece on which the mover has landed can no longer be seen, so it is not asked for.
      const isVictim = (token) => signOf(token) === TAKE && siteOf(token) === siteOf(last);
      const hasOneOffer = builder.offers.size - builder.offers.has(REST) === 1;
      if (hasOneOffer && builder.nextTokens.length === 1 && isVictim(builder.nextTokens[0])) {
        return builder.after(siteStep(siteOf(last)));
      }
    }
    return builder;
  }

  #extend(step) {
    const at = this.script.length;
    const spellings = this.spellings.filter(({ script }) => at < script.length && stepOfToken(script[at]) === step);
    const builder = new Builder(this.state, [...this.steps, step], spellings[0].script.slice(0, at + 1));
    builder.isPicking = this.isPicking;
    builder.#spell(spellings);
    return builder;
  }

  #narrow(step) {
    const moves = this.groups.get(step);
    const builder = new Builder(
      this.state,
      [...this.steps, step],
      step === REST ? this.spellings[0].script : this.script,
    );
    const chosen = new Set(moves);
    builder.spellings = this.spellings.filter(
      ({ move, script }) => chosen.has(move) && script.length === builder.script.length,
    );
    builder.picks = this.asked.has(step) ? [...this.picks, this.asked.get(step).text] : this.picks;
    builder.isPicking = this.isPicking && !(this.asked.size && step === END);
    builder.#tellApart(moves);
    return builder;
  }

  #finishWith(move) {
    Object.assign(this, { move, script: move.script, offers: new Map(), nextTokens: [] });
    this.spellings = [{ move, way: move, script: move.script }];
  }

  movesAfter(step) {
    return this.groups.get(step) ?? this.#extend(step).moves;
  }

  // Each series of landings that the piece can still make, to its end, with its move.
  listChains() {
    return this.spellings.flatMap(({ move, script }) => {
      const rest = script.slice(this.script.length);
      return rest.length && isLanding(signOf(rest[0])) ? [{ move, landings: splitParts(rest)[0].map(siteOf) }] : [];
    });
  }

  // ---- Reserves

  // The spellings that go on by placing each piece that a reserve has, by "player kind".
  listDrops() {
    const drops = new Map();
    for (const spelling of facts.reserves.length ? this.spellings : []) {
      const token = spelling.script[this.script.length] ?? 0;
      const reserve = signOf(token) === PLACE && facts.reserves.find(({ kind }) => kind === detailOf(token));
      for (const player of reserve ? findGivers(this.state.position, spelling.move, reserve.counter) : []) {
        addTo(drops, `${player} ${reserve.kind}`, spelling);
      }
    }
    return drops;
  }

  // The same move so far, which can go on only by placing this piece of a reserve.
  holding(piece) {
    const builder = new Builder(this.state, this.steps, this.script);
    builder.spellings = this.listDrops().get(piece) ?? [];
    builder.#offerNext();
    return builder;
  }

  // ---- What is offered

  #spell(spellings) {
    const at = this.script.length;
    const reorders = ({ move }) => facts.releasesEach && move.destination === NONE;
    const reordered = spellings
      .filter(reorders)
      .flatMap((each) => reorder(each.script, at).map((script) => ({ ...each, script })));
    this.spellings = [...spellings, ...reordered];
    this.#offerNext();
    const isLong = this.spellings.every(({ script }) => script.length > at + 1);
    if (at && isLong && facts.hasManyParts && this.moves.length === 1) this.#offer(new Map([[REST, this.moves]]));
  }

  #offerNext() {
    const at = this.script.length;
    const longer = this.spellings.filter(({ script }) => script.length > at);
    this.nextTokens = unique(longer.map(({ script }) => script[at])).sort((one, other) => one - other);
    this.offers = new Map(this.nextTokens.map((token) => [stepOfToken(token), signOf(token)]));
    const ending = new Set(this.spellings.filter(({ script }) => script.length === at).map(({ move }) => move));
    const whole = this.state.moves.filter((move) => ending.has(move));
    if (whole.length && this.offers.size) this.#offerEnd(whole);
    else if (whole.length) this.#tellApart(whole);
  }

  #offer(groups, signOfSite = TAKE) {
    this.groups = groups;
    for (const step of [...groups.keys()].sort(orderSteps))
      this.offers.set(step, typeOf(step) === "site" ? signOfSite : null);
  }

  // If stopping here leads to a `choose`, its answers are offered at once.
  #offerEnd(moves) {
    const groups = this.#groupByKind(moves) ? null : this.#groupByPick(moves);
    if (groups && ![...groups.keys()].some((step) => this.offers.has(step))) return this.#offer(groups, null);
    this.picks = [];
    this.asked = new Map();
    this.#offer(new Map([[END, moves]]));
    const isUnwritten = ({ sort, value }) => sort === "site" && !this.script.map(siteOf).includes(value);
    const sites = moves.length === 1 ? moves[0].picks.filter(isUnwritten) : [];
    if (sites.length === 1 && !this.offers.has(stepOfPick(sites[0]))) {
      this.asked.set(stepOfPick(sites[0]), sites[0]);
      this.#offer(new Map([...this.groups, [stepOfPick(sites[0]), moves]]), null);
    }
  }

  #tellApart(moves) {
    if (moves.length === 1) {
      this.move = moves[0];
      return;
    }
    const byKind = this.#groupByKind(moves);
    const byPick = !byKind && this.#groupByPick(moves);
    if (byPick) this.#offer(byPick, null);
    else this.#offer(byKind ?? groupByVictim(moves) ?? this.#groupByNumber(moves));
  }

  // By the kind that ends up on the first of the entered sites where the moves differ in that.
  #groupByKind(moves) {
    for (const site of this.script.map(siteOf)) {
      const groups = groupBy(moves, (move) => `kind ${move.result.kindAt(site)}`);
      if (groups.size > 1 && !groups.has(`kind ${NONE}`)) return groups;
    }
    return null;
  }

  // By the first pick that narrows them down. END stands for the moves that need no more picks.
  #groupByPick(moves) {
    while (this.isPicking && moves.length > 1 && facts.pickNames.length) {
      const groups = new Map();
      const asked = new Map();
      for (const move of moves) {
        const guided = this.state.listWays(move).filter(({ picks }) =>
          startsWith(
            picks.map(({ text }) => text),
            this.picks,
          ),
        );
        const following = guided.map(({ picks }) => picks[this.picks.length]);
        for (const pick of following.filter(Boolean)) asked.set(stepOfPick(pick), pick);
        const steps = unique(following.map((pick) => (pick ? stepOfPick(pick) : END)));
        for (const step of steps.length ? steps : [END]) addTo(groups, step, move);
      }
      const steps = [...asked.keys()].sort(orderSteps);
      if (!steps.length || steps.filter((step) => typeOf(step) === "number").length > MOST_NUMBERS) break;
      if ([...groups.values()].some((group) => group.length < moves.length)) {
        this.asked = asked;
        return groups;
      }
      this.picks = [...this.picks, asked.get(steps[0]).text];
    }
    return null;
  }

  #groupByNumber(moves) {
    const byText = groupBy(moves, (move) => this.state.write(move));
    const sorted = [...byText.keys()].sort().flatMap((text) => byText.get(text));
    const size = Math.ceil(moves.length / CHOICES);
    const starts = range(Math.ceil(moves.length / size));
    return new Map(starts.map((place) => [`choice ${place}`, sorted.slice(place * size, (place + 1) * size)]));
  }
}

// Of moves with one origin. Only two landings, removals or placements can be made by another route or in another order.
function listSpellings(state, moves) {
  const hasOtherRoutes = moves.some(({ script }) => unique(script.map(signOf)).length < script.length);
  return moves.flatMap((move) => {
    const ways = state.listWays(move).filter(({ script }) => hasOtherRoutes || isSame(script, move.script));
    return ways.map((way) => ({ move, way, script: way.script }));
  });
}

// By a site on which not all of them capture. END stands for the moves that capture on no such site.
function groupByVictim(moves) {
  const groups = new Map();
  listOwnVictims(moves).forEach((sites, place) => {
    for (const step of sites.length ? sites.map(siteStep) : [END]) addTo(groups, step, moves[place]);
  });
  return groups.size > 1 ? groups : null;
}

// The players from whose reserves a move may place a kind. A move that captures may give the same kind back.
function findGivers(before, move, counter) {
  const gives = (player) => move.result.counter(counter, player) < before.counter(counter, player);
  const givers = range(facts.players.length).filter(gives);
  if (givers.length) return givers;
  return move.captured.length && before.counter(counter, before.turn) ? [before.turn] : [];
}

// The script with a later part brought forward to `at`, past others of its sort with which it shares no site.
function reorder(script, at) {
  const left = splitParts(script.slice(at));
  if (!left.length || isLanding(signOf(left[0][0]))) return [];
  return left.flatMap((part, place) => {
    const passed = left.slice(0, place).flat();
    const isApart = !part.map(siteOf).some((site) => passed.map(siteOf).includes(site));
    if (!place || !isApart || signOf(part[0]) !== signOf(left[0][0])) return [];
    return [[...script.slice(0, at), ...part, ...passed, ...left.slice(place + 1).flat()]];
  });
}
