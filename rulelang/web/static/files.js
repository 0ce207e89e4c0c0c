// Records, published games and scenarios. They leave and arrive through the browser, so the workbench opens no file.

import { byId, download, element, worded } from "./dom.js";
import { get, report, send, settled, view } from "./server.js";
import { _ } from "./words.js";

export const stem = () => view().title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "game";
const reporting = (action) => (event) => action(event).catch(report);

const MOST_BYTES = 10_000_001; // one more than the workbench reads, so that it can tell that a file is larger

let listed = null; // the file whose games are in the list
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
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  target.value = "";
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  await send({ do: "open", name: file.name, base64 });
});

export function showFiles({ run, upload, format }) {
  byId("publish").hidden = !format;
  byId("publish").textContent = _("Download as {format}", { format: format?.toUpperCase() });
  byId("upload").hidden = !upload;
  if (!upload) return;
  byId("upload-name").textContent = upload.name;
  byId("upload-games").value = upload.number;
  if (listed !== `${run}-${upload.serial}`) listGames((listed = `${run}-${upload.serial}`)).catch(report);
}

async function listGames(file) {
  const labels = await (await get("labels")).json();
  if (file !== listed) return;
  const options = labels.map((label, place) => element("option", { value: place + 1 }, `${place + 1}. ${label}`));
  byId("upload-games").replaceChildren(...options);
  byId("upload-games").value = view().upload?.number;
}

byId("upload-games").onchange = ({ target }) => send({ do: "open", number: Number(target.value) });

byId("publish").onclick = reporting(async () => {
  const text = await textOf("published");
  download(`${_("{title}-game", { title: stem() })}.${view().format}`, text, "text/plain");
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
