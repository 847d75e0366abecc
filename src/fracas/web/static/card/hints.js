// Fetches the lab's advice for a card: a hint when asked, and the difficulty of a fight that the GM is setting up.

import { $ } from "../common/dom.js";
import { address, askLab } from "../common/requests.js";

let asked = {}; // `{ about, text }`

async function ask(about, url, request, meanwhile, onNews) {
  const mine = (asked = { about, text: meanwhile });
  await new Promise((resume) => setTimeout(resume, 300)); // for the taps to finish
  if (asked !== mine) return;
  mine.text = await askLab(url, request);
  onNews();
}

export function askHint(draft, moment, onNews) {
  ask(`${moment} ${draft.key}`, address("hint", { mover: draft.card.who }, "/api/tables"), { method: "GET" }, "Thinking…", onNews);
}

/** Returns the advice for this draft. `moment` identifies the position, and advice for an earlier one is dropped. */
export function adviceOn(draft, moment, isLegal, onNews) {
  const isStaging = $("move-panel").dataset.staging.split(" ").includes(draft.offer?.verb);
  const body = isStaging && isLegal && JSON.stringify({ ...draft.move.filled, faces: "", narration: "" });
  const about = `${moment} ${body || draft.key}`;
  const headers = { "Content-Type": "application/json" };
  if (body && asked.about !== about) ask(about, address("danger"), { headers, body }, "Weighing the danger…", onNews);
  return asked.about === about ? asked.text : "";
}
