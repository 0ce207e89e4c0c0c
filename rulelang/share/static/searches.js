// The computer's searches. Each runs in slices, as natively, and goes on exactly where the last one stopped.

import { facts } from "./facts.js";
import { range } from "./lists.js";
import { loadProgram, PAUSED } from "./program.js";

const ENDLESS = 2 ** 60;
const FIRST_BUDGET = 1 << 11;
const SLICE_MS = 20;
const LEVELS = {
  easy: { simulations: 20, ms: 500 },
  medium: { simulations: 1000, ms: 1000 },
  hard: { simulations: ENDLESS, ms: 2000, prefersAlphaBeta: true },
};

const programs = new Map();

export function findProgram(name) {
  if (!programs.has(name)) programs.set(name, loadProgram(facts.searches[name]));
  return programs.get(name);
}

// The record of the best move found, or null if the page has no search or the move is no longer wanted.
export async function search({ level, records, owners }, seed, isWanted) {
  const { simulations, ms, prefersAlphaBeta } = LEVELS[level];
  const name = prefersAlphaBeta && facts.searches.alphabeta ? "alphabeta" : "mcts";
  if (!facts.searches[name]) return null;
  const program = await findProgram(name);
  const { game, search: fields } = program.structs;
  program.replay(records);
  program.set(fields.seed, seed);
  program.set(name === "mcts" ? fields.wanted : fields.most_nodes, simulations);
  if (name === "mcts") writeCosts(program, owners);

  const deadline = performance.now() + ms;
  let budget = FIRST_BUDGET;
  while (isWanted()) {
    const began = performance.now();
    if (began > deadline) program.set(...(name === "mcts" ? [fields.wanted, 0] : [fields.is_over, 1]));
    const result = program.call(name === "mcts" ? "grow_tree" : "deepen", [fields.address, game.record], { budget });
    if (result !== PAUSED) return program.read(game.record, facts.layout.positionWords + 1);
    budget = Math.ceil(budget * Math.min(8, SLICE_MS / (performance.now() - began + 0.1)));
    await hearMessages();
  }
  return null;
}

// A timer would be slowed down while the page is out of sight.
function hearMessages() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });
}

// In a race, a piece costs what it would if the nearest site that is still to be filled were the only one.
function writeCosts(program, owners) {
  const costs = new Float64Array(program.memory.buffer, program.structs.search.costs);
  facts.searches.mcts.goals.forEach((tables, player) => {
    const goal = Object.keys(tables).map(Number);
    const choices = [
      goal.filter((site) => !owners.has(site)),
      goal.filter((site) => owners.get(site) !== player),
      goal,
    ];
    const unfilled = choices.find((sites) => sites.length);
    for (const site of range(facts.sites.length)) {
      costs[64 * facts.layout.setWords * player + site] = Math.min(...unfilled.map((end) => tables[end][site]));
    }
  });
}

// Seeded random games from the start, as `Game.playouts` plays them. `seed` has been mixed already.
export async function playOut({ seed, games, longest }) {
  const program = await findProgram("mcts");
  const job = program.structs.playouts;
  program.restart();
  program.set(job.seed, seed);
  program.set(job.wanted, games);
  program.set(job.longest, longest);
  program.call("play_games", [job.address]);
  const outcomes = range(facts.machine.OUTCOMES).map((outcome) => program.get(job.outcomes + 8 * outcome));
  return { plies: program.get(job.plies), outcomes };
}
