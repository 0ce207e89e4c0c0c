// The editor's checks, with their progress and what they find.

import { byId, element, fill, worded } from "./dom.js";
import { flushDrafts, reveal } from "./rules.js";
import { send } from "./server.js";
import { _ } from "./words.js";

const LONG_DETAIL = 300; // characters

export function showCheck({ check }) {
  byId("check").hidden = !check;
  if (!check) return;
  const {
    heading,
    is_running: isRunning,
    is_stopped: isStopped,
    is_stale: isStale,
    doing,
    done,
    total,
    findings,
  } = check;
  const remarks = [isRunning && doing, isStopped && _("Stopped."), isStale && _("The rules have changed since.")];
  byId("check-heading").textContent = heading;
  byId("check-doing").textContent = remarks.filter(Boolean).join(" ");
  byId("check-progress").hidden = byId("check-stop").hidden = !isRunning;
  byId("check-close").hidden = isRunning;
  if (total && done < total) Object.assign(byId("check-progress"), { max: total, value: done });
  else byId("check-progress").removeAttribute("value");
  fill(byId("findings"), findings, () => findings.map(listFinding));
}

function listFinding({ tone, text, detail, file, line, game }, place) {
  const link =
    line &&
    element(
      "button",
      { className: "place", onclick: () => reveal({ file, line }) },
      `${file.split(/[\\/]/).pop()}:${line}`,
    );
  const show = game && element("button", { onclick: () => showFinding(place) }, _("Show on the board"));
  const small = detail && element("small", {}, ...worded(detail));
  const more =
    detail.length > LONG_DETAIL ? element("details", {}, element("summary", {}, _("Details")), small) : small;
  return element("li", { className: tone }, show, element("b", {}, text), " ", link, more);
}

// On a phone the board is out of sight.
async function showFinding(place) {
  await send({ do: "finding", place });
  byId("board").scrollIntoView({ block: "nearest" });
}

for (const sort of ["test", "diff", "fair"]) {
  byId(`check-${sort}`).onclick = () => flushDrafts().then(() => send({ do: "check", sort }));
}
byId("check-stop").onclick = () => send({ do: "stop-check" });
byId("check-close").onclick = () => send({ do: "close-check" });
