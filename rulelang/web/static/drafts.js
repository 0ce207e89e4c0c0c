// Keeps each editor's text and the workbench's in step. What the workbench has not taken yet stays in the browser's
// storage, so that neither a reload nor a stopped server loses it.

import { get, send } from "./server.js";

const DELAY_MS = 350;

const keyOf = (path) => `rulelang unsent ${path}`;

function store(path, unsent) {
  try {
    if (unsent) localStorage.setItem(keyOf(path), JSON.stringify(unsent));
    else localStorage.removeItem(keyOf(path));
  } catch {
    // the editor itself still has the text
  }
}

function recall(path) {
  try {
    const { text, base } = JSON.parse(localStorage.getItem(keyOf(path)));
    return typeof text === "string" && typeof base === "string" ? { text, base } : null;
  } catch {
    return null;
  }
}

export class Draft {
  #timer = null;

  // `file` is as the workbench last described it, and `stamp` names the text on which the two last agreed.
  constructor(file, editor) {
    Object.assign(this, { file, editor, stamp: file.stamp, base: file.base });
    this.unsent = file.is_writable ? recall(file.path) : null;
    if (this.unsent) editor.text = this.unsent.text;
  }

  get isChanged() {
    return this.file.is_changed || Boolean(this.unsent);
  }

  noteEdit() {
    this.unsent = { text: this.editor.text, base: this.unsent?.base ?? this.base };
    store(this.file.path, this.unsent);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), DELAY_MS);
  }

  async flush() {
    clearTimeout(this.#timer);
    const { unsent } = this;
    if (!unsent) return;
    const answer = await send({ do: "write", file: this.file.path, ...unsent });
    const taken = answer?.files.find(({ path }) => path === this.file.path);
    if (taken && answer.is_done && this.unsent === unsent) {
      Object.assign(this, { unsent: null, stamp: taken.stamp, base: taken.base });
      store(this.file.path, null);
    }
  }

  async save(over = null) {
    await this.flush();
    if (!this.unsent) await send({ do: "save-rules", file: this.file.path, over });
  }

  async revert() {
    await this.flush();
    await send({ do: "revert-rules", file: this.file.path });
  }

  // Is the workbench's text another, because the file or another tab has changed it?
  get isBehind() {
    return !this.unsent && this.stamp !== this.file.stamp;
  }

  take({ text, stamp, base }) {
    if (this.unsent) return;
    Object.assign(this, { stamp, base });
    this.editor.text = text;
  }
}

export async function fetchTexts() {
  return (await get("texts")).json();
}
