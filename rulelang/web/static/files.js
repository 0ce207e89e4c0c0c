// Records and scenarios. They leave and arrive through the browser, so the workbench needs to open no file.

import { byId, download, worded } from "./dom.js";
import { get, report, send, settled, view } from "./server.js";
import { _ } from "./words.js";

export const stem = () => view().title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "game";
const reporting = (action) => (event) => action(event).catch(report);

let scenarioMoves = 0; // the scenario is of the position that was on the board, even if the computer moves on

async function textOf(name, query) {
  await settled();
  return (await get(name, query)).text();
}

byId("save").onclick = reporting(async () => {
  const record = await textOf("record");
  download(`${_("{title}-game", { title: stem() })}.yaml`, record);
  await send({ do: "downloaded", record });
});

byId("open").onclick = () => byId("record").click();

// The file goes as bytes, since the workbench knows the encodings that people save in.
byId("record").onchange = reporting(async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  target.value = "";
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  await send({ do: "open", name: file.name, base64 });
});

async function writeScenario() {
  const name = byId("scenario-name").value;
  const text = await textOf("scenario", { name, after: scenarioMoves });
  if (name === byId("scenario-name").value) byId("scenario-text").textContent = text;
  return text;
}

byId("scenario").onclick = reporting(async () => {
  await settled();
  const { cursor, editor } = view();
  const played = cursor ? _("the position after move {number}", { number: cursor }) : _("the first position");
  scenarioMoves = cursor;
  const position = editor ? _("the position that is being set up") : played;
  byId("scenario-about").replaceChildren(
    `${_("It expects the moves and the result of {position}.", { position })} `,
    ...worded(_("Keep it beside the rule file, and run it with `rulelang test`.")),
  );
  byId("scenario-name").value = "";
  await writeScenario();
  byId("scenario-dialog").showModal();
});

function finishing(deliver) {
  return reporting(async () => {
    byId("scenario-dialog").close();
    await deliver(await writeScenario());
  });
}

byId("scenario-name").oninput = reporting(writeScenario);
byId("scenario-close").onclick = () => byId("scenario-dialog").close();
byId("scenario-copy").onclick = finishing((text) => navigator.clipboard.writeText(text));
byId("scenario-save").onclick = finishing((text) => {
  download(`${_("{title}-scenario", { title: stem() })}.yaml`, text);
});
