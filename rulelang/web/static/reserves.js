// The reserves beside the board: which of their pieces can be placed, and clicks and keys on them.

import { brush } from "./brush.js";
import { byId } from "./dom.js";
import { send, view } from "./server.js";

const board = byId("board");

function read(place) {
  const { reserve: player, kind } = place.dataset;
  return { player, kind, isLit: place.matches(".pick"), isHeld: place.matches(".held") };
}

export function showReserves({ drops, hand, editor }) {
  for (const place of board.querySelectorAll(".reserve")) {
    const isHere = (piece) => piece?.player === place.dataset.reserve && piece.kind === place.dataset.kind;
    const isLit = drops.some(isHere);
    place.classList.toggle("pick", isLit);
    place.classList.toggle("held", isHere(hand));
    place.setAttribute("role", "button");
    place.setAttribute("aria-pressed", isHere(hand));
    place.setAttribute("tabindex", isLit && !editor ? 0 : -1);
  }
}

export function reserveAt(event) {
  const place = event.target.closest(".reserve");
  return place && read(place);
}

export function touchReserve({ player, kind }) {
  const edit = () => ({ do: "edit", change: { player, kind, tool: brush.tool() } });
  return send(view().editor ? edit() : { do: "reserve", player, kind });
}

board.addEventListener("keydown", (event) => {
  const place = reserveAt(event);
  if (!place || !["Enter", " "].includes(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  touchReserve(place);
  event.preventDefault();
});
