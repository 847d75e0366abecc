// What the lab has to say on a card: a hint when asked, and how dangerous the GM's next fight is.

import { $ } from "../common/dom.js";
import { address } from "../common/requests.js";

let asked = {}; // `{ about, text }`

async function ask(about, what, request, meanwhile, onNews) {
  const mine = (asked = { about, text: meanwhile });
  await new Promise((resume) => setTimeout(resume, 300)); // for the taps to finish
  if (asked !== mine) return;
  const response = await fetch(address(what), { method: "POST", ...request }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  mine.text = response?.ok ? reply.join(" ") : (reply?.error.message ?? "The lab cannot be reached.");
  onNews();
}

export function askHint(draft, moment, onNews) {
  ask(`${moment} ${draft.key}`, "hint", { body: new URLSearchParams({ mover: draft.card.who }) }, "Thinking…", onNews);
}

/** Advice holds for one position, which `moment` names, and goes with it. */
export function adviceOn(draft, moment, isLegal, onNews) {
  const isStaging = $("move-panel").dataset.staging.split(" ").includes(draft.offer?.verb);
  const body = isStaging && isLegal && JSON.stringify({ ...draft.move.filled, faces: "", narration: "" });
  const about = `${moment} ${body || draft.key}`;
  const headers = { "Content-Type": "application/json" };
  if (body && asked.about !== about) ask(about, "danger", { headers, body }, "Weighing the danger…", onNews);
  return asked.about === about ? asked.text : "";
}
