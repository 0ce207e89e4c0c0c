// What a person has selected, and what each touch of a site means. It does as the workbench's `Selection` does.
// Any piece that is touched is held, even one that cannot move. One that is picked up from a reserve is in hand.

import { Builder, END, REST, siteStep, typeOf, valueOf } from "./builder.js";
import { facts, NONE } from "./facts.js";
import { groupBy, least, startsWith, unique } from "./lists.js";
import { isLanding, PLACE, signOf, siteOf, START } from "./scripts.js";

const MOST_STOPS = 16; // that are tried for a piece that is sent several parts ahead

// Why a touch leads to no move. `prompts.js` has the sentence for each sort.
export class Refusal {
  constructor(sort, details = {}) {
    Object.assign(this, { sort, ...details });
  }
}

export class Selection {
  constructor(state) {
    this.state = state;
    this.start = skipOnlyName(Builder.begin(state));
    this.release();
    const origins = state.moves.map(({ origin }) => origin).filter((origin) => origin !== NONE);
    const hasOtherClicks = facts.placedKinds > 0 || this.start.steps.length > 0;
    this.onlySows = facts.sows && origins.length > 0 && unique(origins).length === origins.length;
    this.canLift = !this.onlySows && (!hasOtherClicks || [...this.start.offers.values()].includes(START));
  }

  release() {
    this.builder = this.start;
    this.held = NONE; // the site that was touched last
    this.ahead = []; // clicked landings to which several chains lead
    this.inHand = null;
    this.emptyHanded = this.start; // the move as it was before that piece was picked up
    this.beforePick = null; // the builder and the held site, if a further piece has only been picked up
  }

  take(step) {
    const isFurtherPiece = this.hasActed && this.builder.offers.get(step) === START;
    this.beforePick = isFurtherPiece ? [this.builder, this.held] : null;
    this.builder = this.builder.after(step);
    this.ahead = [];
    this.inHand = null;
    if (typeOf(step) === "site") this.held = valueOf(step);
  }

  // Has it done more than pick up a piece?
  get hasActed() {
    const { steps, script } = this.builder;
    if (String(steps) === String(this.start.steps)) return false;
    return this.ahead.length > 0 || steps.length > 1 || script.some((token) => signOf(token) !== START);
  }

  // What may come next. While any piece is held, no placing or removing begins elsewhere.
  get offers() {
    const keep = (isKept) => new Map([...this.builder.offers].filter(isKept));
    if (this.ahead.length) {
      const nearest = this.#findChains(this.ahead).map(({ landings }) => siteStep(landings[0]));
      return keep(([step]) => nearest.includes(step));
    }
    if (this.builder.steps.length || this.held === NONE) return this.builder.offers;
    return keep(([step, sign]) => typeOf(step) !== "site" || sign === START || valueOf(step) === this.held);
  }

  // ---- Reserves. A piece of one is a text, "player kind".

  // Those with which the move can go on, or a new one can begin.
  get drops() {
    const isInReserve = (step) => typeOf(step) === "kind" && facts.reserves.some(({ kind }) => kind === valueOf(step));
    const steps = this.#isPlacing ? [...this.builder.offers.keys()] : [];
    if (!steps.some((step) => typeOf(step) === "kind")) return [...this.#beforeDrop.listDrops().keys()];
    return steps.filter(isInReserve).map((step) => `${this.state.position.turn} ${valueOf(step)}`);
  }

  get #isPlacing() {
    return signOf(this.builder.script.at(-1) ?? 0) === PLACE;
  }

  get #beforeDrop() {
    if (this.inHand) return this.emptyHanded;
    return this.hasActed || this.builder.listDrops().size ? this.builder : this.start;
  }

  // Pick up a piece of a reserve, or put it back. After a site, say with it which kind goes there.
  touchReserve(piece) {
    const builder = this.#beforeDrop;
    const kind = `kind ${valueOf(piece)}`;
    if (this.#isPlacing && this.builder.offers.has(kind)) return this.take(kind);
    if (this.inHand === piece) return Object.assign(this, { builder, inHand: null });
    if (builder === this.start) this.release();
    Object.assign(this, { emptyHanded: builder, builder: builder.holding(piece), inHand: piece });
  }

  // ---- Sites

  // Click on a site, or drop the held piece there. If no legal move goes on so, throw a Refusal.
  touch(site, isDropped) {
    const { builder, held } = this;
    const step = siteStep(site);
    const isOtherPiece = !this.hasActed && this.start.offers.get(step) === START;
    if (this.inHand) return this.#placeOn(site, isOtherPiece && !isDropped);
    if (this.ahead.length && site !== held && this.#followChainTo([...this.ahead, site])) return;
    if (builder.offers.has(step) && (builder.steps.length || ([NONE, site].includes(held) && !isDropped)))
      return this.take(step);
    if (site === held && builder.offers.has(END)) return this.take(END);
    if (this.#takeShortCut(site, isDropped, isOtherPiece)) return;
    if (!isOtherPiece) this.#refuseIfStruck(site);
    if (this.hasActed) throw new Refusal("unfinished");
    if (this.start.steps.length) throw new Refusal("site", { site });
    const owner = this.state.position.ownerAt(site);
    if (held === NONE) {
      if (this.canLift && owner !== NONE) this.held = site;
      else if (facts.placedKinds || this.onlySows) throw new Refusal("site", { site });
    } else if (site === held) {
      this.release();
    } else if (!isDropped && (owner === this.state.position.turn || isOtherPiece)) {
      this.#pickInstead(step);
    } else {
      this.release();
      throw new Refusal("travel", { from: held, site });
    }
  }

  #placeOn(site, mayPick) {
    if (this.builder.offers.has(siteStep(site))) this.take(siteStep(site));
    else if (mayPick) this.#pickInstead(siteStep(site));
    else throw new Refusal("site", { site });
  }

  // Hold another piece. If its click would finish a move, that takes a second click.
  #pickInstead(step) {
    this.release();
    this.held = valueOf(step);
    const builder = this.start.offers.get(step) === START && this.start.after(step);
    if (builder && !builder.move) this.builder = builder;
  }

  #refuseIfStruck(site) {
    const entered = this.builder.script.map(siteOf);
    if (!entered.length && this.held !== NONE) entered.push(this.held);
    for (const [{ script }, forbid] of this.state.struck) {
      const onlyLifts = !entered.length && script.length > 1 && signOf(script[0]) === START;
      if (startsWith(script.map(siteOf), [...entered, site]) && !onlyLifts) {
        if (!this.hasActed) this.release();
        throw new Refusal("forbidden", { forbid });
      }
    }
  }

  // Make sense of a touch that is not the very next step, if that can be done.
  #takeShortCut(site, isDropped, isOtherPiece) {
    if (this.builder.steps.length && site !== this.held && !isOtherPiece && this.#followChainTo([site])) return true;
    if (!isDropped && this.#changeFurtherPiece(siteStep(site))) return true;
    return (isDropped || !isOtherPiece) && this.#sendAheadTo(site);
  }

  // Put down a piece that has been picked up for a later part of the move, or pick up another instead.
  #changeFurtherPiece(step) {
    const isHeld = valueOf(step) === this.held;
    if (!this.beforePick || !(isHeld || this.beforePick[0].offers.get(step) === START)) return false;
    [this.builder, this.held] = this.beforePick;
    this.beforePick = null;
    if (!isHeld && !this.builder.after(step).move) this.take(step);
    return true;
  }

  // Let the held piece make as many parts as take it to a site, as when it moves by both dice.
  #sendAheadTo(site) {
    if (!facts.movesByEachDie || [NONE, site].includes(this.held)) return false;
    const stops = [[this.builder, this.held]];
    const arrivals = [];
    for (let tried = 0; tried < Math.min(stops.length, MOST_STOPS); tried++) {
      const [before, at] = stops[tried];
      const builder = before.offers.get(siteStep(at)) === START ? before.after(siteStep(at)) : before;
      const landings = [...builder.offers.keys()].filter((step) => isLanding(builder.offers.get(step)));
      if (landings.includes(siteStep(site))) arrivals.push(builder.after(siteStep(site)));
      else stops.push(...landings.map((step) => [builder.after(step), valueOf(step)]));
    }
    if (this.#differ(arrivals.map(({ moves }) => moves))) throw new Refusal("ways differ", { site });
    if (arrivals.length) Object.assign(this, { builder: arrivals[0], held: site, beforePick: null });
    return arrivals.length > 0;
  }

  #differ(listsOfMoves) {
    return unique(listsOfMoves.map((moves) => String(unique(moves.map((move) => move.identity)).sort()))).length > 1;
  }

  #findChains(wanted) {
    return this.builder.listChains().filter(({ landings }) => wanted.every((site) => landings.includes(site)));
  }

  // Follow the chain that lands on all these sites. If several do, wait for another site.
  #followChainTo(wanted) {
    const chains = this.#findChains(wanted);
    if (!chains.length) return false;
    const ending = chains.filter(({ landings }) => wanted.includes(landings.at(-1)));
    const cut = ({ move, landings }) => ({
      move,
      landings: landings.slice(0, 1 + Math.max(...wanted.map((site) => landings.indexOf(site)))),
    });
    const routes = ending.length ? ending : chains.map(cut);
    const byRoute = groupBy(routes, ({ landings }) => String(landings));
    if (this.#differ([...byRoute.values()].map((alike) => alike.map(({ move }) => move)))) {
      const isNext = this.builder.offers.has(siteStep(wanted.at(-1)));
      if (isNext) this.take(siteStep(wanted.at(-1)));
      this.ahead = unique(isNext ? wanted.slice(0, -1) : wanted);
      return true;
    }
    for (const site of least(routes, ({ landings }) => [landings.length, ...landings]).landings)
      this.take(siteStep(site));
    const onlyLands = [...this.builder.offers].every(
      ([step, sign]) => step === END || step === REST || isLanding(sign),
    );
    if (ending.length && onlyLands && this.builder.offers.has(END)) this.take(END);
    return true;
  }
}

// If every move has the one name and goes on with a `choose`, that is where the person starts.
function skipOnlyName(builder) {
  const steps = [...builder.offers.keys()];
  const named = steps.length === 1 && typeOf(steps[0]) === "name" && builder.after(steps[0]);
  return named && named.asked.size ? named : builder;
}
