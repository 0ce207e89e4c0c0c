// Starting a variant, or going on with a rule file of the workbench's folder.

import { byId, element } from "./dom.js";
import { flushDrafts, focusEditor } from "./rules.js";
import { get, report, send, view } from "./server.js";
import { _ } from "./words.js";

let seen = null;

// A workbench that was started without a game asks for one, unless this page was at work on a file of its folder.
export function showVariants(now) {
  if (now.asks_for_game && now.run !== seen?.run) goOnWith(seen?.files[0]).catch(report);
  seen = now;
}

async function goOnWith(file) {
  const { folder, files } = await (await get("games")).json();
  const isHere = file && files.includes(file.name) && file.path.slice(0, -file.name.length - 1) === folder;
  await (isHere ? send({ do: "open-rules", name: file.name }) : openDialog());
}

async function openDialog() {
  const { folder, files, bundled } = await (await get("games")).json();
  const inPlay = view()
    .files.map(({ name }) => name.replace(/\.rules$/, ""))
    .find((name) => name in bundled);
  const games = Object.entries(bundled).sort(([, one], [, other]) => one.localeCompare(other));
  const options = [["", _("A small game of my own")], ...games].map(([value, title]) =>
    element("option", { value, selected: value === inPlay }, title),
  );
  const openFile = (name) =>
    element("button", { type: "button", onclick: () => choose({ do: "open-rules", name }) }, name);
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
  if (answer?.is_done === false) {
    byId("variant-fault").textContent = answer.complaint;
  } else {
    byId("variant-dialog").close();
    focusEditor();
  }
}

byId("variant").onclick = () => openDialog().catch(report);
byId("variant-close").onclick = () => byId("variant-dialog").close();
byId("variant-form").onsubmit = (event) => {
  event.preventDefault();
  choose({ do: "variant", base: byId("variant-base").value, name: byId("variant-name").value });
};
