// Runs the kernels of one WebAssembly module, and looks after its memory, as `runtime/runner.py` does natively.
// The memory has the module's tables, its call stack, the image of its structs, and then `work` and `stack`.

import { facts } from "./facts.js";

export const { SIZE, BUDGET, TOP, ALL_WAYS, PAUSED_PLAYOUT, PAUSED, NO_ROOM, ANSWER, MIN_WORK } = facts.machine;

const PAGE = 1 << 16;
const MOST_WORDS = 1 << 24; // of `work`, and of `stack`

export class TooComplex extends Error {}

const decode = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export async function loadProgram(description) {
  const packed = new Blob([decode(description.code)]).stream();
  const code = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const env = {
    __linear_memory: new WebAssembly.Memory({ initial: Math.ceil(description.end / PAGE) }),
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, description.start),
    __indirect_function_table: new WebAssembly.Table({ element: "anyfunc", initial: 1 }),
  };
  const { instance } = await WebAssembly.instantiate(code, { env });
  return new Program(description, env.__linear_memory, instance.exports);
}

class Program {
  constructor({ start, end, segments, structs }, memory, kernels) {
    Object.assign(this, { start, work: end, structs, memory, kernels });
    this.segments = segments.map(([address, base64]) => [address, decode(base64)]);
    this.allocate(MIN_WORK);
    this.restart();
  }

  // Growing the memory detaches every view of it.
  allocate(words) {
    this.stack = this.work + 8 * words;
    const end = this.stack + 8 * words;
    this.memory.grow(Math.max(0, Math.ceil((end - this.memory.buffer.byteLength) / PAGE)));
    this.bytes = new Uint8Array(this.memory.buffer).fill(0, this.work, end);
    this.halves = new Int32Array(this.memory.buffer);
    this.words = new BigInt64Array(this.memory.buffer);
    this.size = words;
    this.set(this.work + 8 * SIZE, words);
    this.set(this.stack + 8 * SIZE, words);
  }

  // Put every struct back as it was at the start of the game.
  restart() {
    this.bytes.fill(0, this.start, this.work);
    for (const [address, content] of this.segments) this.bytes.set(content, address);
    this.set(this.work + 8 * PAUSED_PLAYOUT, 0);
  }

  get(address) {
    return Number(this.words[address / 8]);
  }

  set(address, number) {
    this.words[address / 8] = BigInt(number);
  }

  // A copy of some words, each as two halves.
  read(address, words) {
    return this.halves.slice(address / 4, address / 4 + 2 * words);
  }

  readAnswer(words) {
    return this.read(this.stack + 8 * ANSWER, words);
  }

  putRecord(halves) {
    this.halves.set(halves, this.structs.game.record / 4);
  }

  // Call a kernel, and again with more memory for as long as it needs that. The result is PAUSED or not negative.
  call(kernel, given, { budget = 2 ** 60, allWays = 0, mostWords = MOST_WORDS } = {}) {
    for (;;) {
      this.set(this.work + 8 * BUDGET, budget);
      this.set(this.work + 8 * ALL_WAYS, allWays);
      const result = Number(this.kernels[kernel](this.work, this.stack, ...given));
      if (result >= 0 || result === PAUSED) return result;
      if (result !== NO_ROOM || 4 * this.size > mostWords) throw new TooComplex();
      try {
        this.allocate(4 * this.size);
      } catch {
        this.allocate(MIN_WORK); // the device has no more
        throw new TooComplex();
      }
    }
  }

  makeMove(record) {
    this.putRecord(record);
    this.call("make_move", [this.structs.game.address]);
  }

  replay(records) {
    this.restart();
    for (const record of records) this.makeMove(record);
  }
}
