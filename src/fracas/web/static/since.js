// Shows one who comes back what happened while they were away.

import { keeper } from "./drafts.js";

const kept = keeper("localStorage");
const panel = document.getElementById("since");
let away = false;

/** Note that the table is shown up to entry `seq`. `returning` if others may have moved since. */
export function shown(seq, returning) {
  away ||= returning || document.hidden;
  if (document.hidden) return;
  const seen = Number(kept.get("seen") ?? seq);
  kept.set("seen", seq);
  // One new entry is already in sight, under the prompt.
  if (away && seq > seen + 1) tell(seen);
  away = false;
}

function tell(seen) {
  const missed = [...document.querySelectorAll("#log > li")].filter((entry) => entry.dataset.seq > seen).reverse();
  if (missed.every((entry) => entry.matches(".seats"))) return; // as when the GM is back from inviting
  const items = missed.map((entry) => {
    const item = Object.assign(document.createElement("li"), { className: entry.className });
    item.append(entry.querySelector(".told").cloneNode(true));
    return item;
  });
  const older = missed[0].dataset.seq - seen - 1;
  panel.querySelector(".hint").textContent = older ? `${older} earlier ones are in the story below.` : "";
  panel.querySelector("ol").replaceChildren(...items);
  panel.hidden = false;
}

// Whoever makes a move has caught up.
document.addEventListener("moved", () => (panel.hidden = true));

panel.querySelector("button").addEventListener("click", () => {
  panel.hidden = true;
  document.getElementById("prompts").focus();
});
