// Share and Print. A card says how the work goes, and the game can be played meanwhile.

import { byId, element, worded } from "./dom.js";
import { stem } from "./files.js";
import { flushDrafts } from "./rules.js";
import { get, report, settled, view } from "./server.js";
import { _ } from "./words.js";

let work = null; // stops the file that is being made

byId("share").onclick = () => {
  const file = `${stem()}.html`;
  make("share", {}, file, "text/html", {
    working: _("Making the page…"),
    done: _("{file} is ready. Send it to anyone: it plays in a browser, with no network.", { file }),
    failed: _("The page cannot be made."),
  });
};

byId("print").onclick = () => byId("print-dialog").showModal();
byId("print-close").onclick = () => byId("print-dialog").close();

byId("print-save").onclick = () => {
  byId("print-dialog").close();
  const file = `${_("{title}-kit", { title: stem() })}.pdf`;
  make("kit", { paper: byId("paper").value }, file, "application/pdf", {
    working: _("Making the kit…"),
    done: _("{file} is ready. Print it at its actual size.", { file }),
    failed: _("The kit cannot be made."),
  });
};

byId("export-close").onclick = () => {
  work?.abort();
  byId("export").hidden = true;
};

async function make(route, query, file, type, texts) {
  work = new AbortController();
  showCard("working", texts.working);
  try {
    await flushDrafts();
    await settled(); // an option may have just been chosen
    const stale = view().fault !== null && _("The rule file has errors, so this has the last good rules.");
    const { base64, warnings } = await (await get(route, query, work.signal)).json();
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    downloadFile(new File([bytes], file, { type }));
    const notes = [stale, ...warnings].filter(Boolean).map((warning) => _("Warning: {warning}", { warning }));
    showCard(notes.length > 0 ? "warned" : "done", texts.done, notes);
  } catch (error) {
    showCard("failed", texts.failed, [error.message]);
    if (error.name === "AbortError" || error instanceof TypeError) byId("export").hidden = true;
    if (error instanceof TypeError) report(error);
  } finally {
    work = null;
  }
}

function downloadFile(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function showCard(state, heading, notes = []) {
  const isWorking = state === "working";
  byId("export").hidden = false;
  byId("export").dataset.state = state;
  byId("export-progress").hidden = !isWorking;
  byId("export-close").textContent = isWorking ? _("Cancel") : _("Close");
  byId("share").disabled = byId("print").disabled = isWorking;
  const lines = notes.map((note) => element("p", {}, ...worded(note)));
  byId("export-text").replaceChildren(element("b", {}, heading), ...lines);
}
