// Starting a variant, or going on with a rule file of the workbench's folder.

import { byId, element } from "./dom.js";
import { flushDrafts } from "./rules.js";
import { get, report, send, view } from "./server.js";
import { _ } from "./words.js";

let hasAsked = false;

// A workbench that was started without a game asks for one.
export function showVariants(now) {
  if (now.asks_for_game && !hasAsked) openDialog().catch(report);
  hasAsked = true;
}

async function openDialog() {
  const { folder, files, bundled } = await (await get("games")).json();
  const inPlay = view().files.map(({ name }) => name.replace(/\.rules$/, "")).find((name) => name in bundled);
  const games = Object.entries(bundled).sort(([, one], [, other]) => one.localeCompare(other));
  const options = [["", _("A small game of my own")], ...games].map(([value, title]) => element("option", { value, selected: value === inPlay }, title));
  const openFile = (name) => element("button", { type: "button", onclick: () => choose({ do: "open-rules", name }) }, name);
  byId("variant-base").replaceChildren(...options);
  byId("variant-folder").textContent = _("Its file is made in {folder}.", { folder });
  byId("own-files").replaceChildren(...files.map(openFile));
  byId("going-on").hidden = !files.length;
  byId("variant-name").value = byId("variant-fault").textContent = "";
  byId("variant-dialog").showModal();
}

async function choose(command) {
  await flushDrafts();
  const answer = await send(command);
  if (answer?.is_done === false) byId("variant-fault").textContent = answer.complaint;
  else byId("variant-dialog").close();
}

byId("variant").onclick = () => openDialog().catch(report);
byId("variant-close").onclick = () => byId("variant-dialog").close();
byId("variant-form").onsubmit = (event) => {
  event.preventDefault();
  choose({ do: "variant", base: byId("variant-base").value, name: byId("variant-name").value });
};
