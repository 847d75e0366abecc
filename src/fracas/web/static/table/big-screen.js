// The big screen: it follows the table, and has no controls.

import { modeOf } from "./seat.js";
import { fetchText } from "../common/requests.js";
import { $ } from "../common/dom.js";
import { follow } from "./connection.js";
import { morph, parse } from "../common/morph.js";
import { showStage } from "./stage.js";

const SMALLEST = 0.45; // of the usual size

/** A crowd is drawn smaller, until all of it is on the screen. */
function fit() {
  const stage = $("stage");
  let scale = 1;
  do stage.style.setProperty("--scale", scale);
  while (stage.scrollHeight > stage.clientHeight && (scale -= 0.05) >= SMALLEST);
}

/** The invitation is not in any update, since spectators are sent those. */
async function renewInvitation() {
  const fresh = parse(await fetchText(location.href)).getElementById("invitation");
  if (fresh) morph($("invitation"), fresh);
}

let seen;
follow((table, { entries }) => {
  $("table").dataset.mode = modeOf(table);
  showStage(table);
  document.title = `${table.title} · Fracas`;
  $("waiting").textContent = table.paused ? "The game is paused." : table.waiting;
  fit();
  if (entries.some((entry) => entry.kind === "seats" && entry.seq > seen)) renewInvitation();
  seen = table.seq;
});
addEventListener("resize", fit);
