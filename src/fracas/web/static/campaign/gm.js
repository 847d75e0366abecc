// The GM's side: starting scenes and episodes, and hiding.

import { confirmed } from "../confirm.js";
import { $ } from "../elements.js";
import { onOutcome, sendFields } from "../outbox.js";
import { isInView, isWide, showTab } from "../table/tabs.js";
import { weigh } from "./danger.js";
import { keptForm } from "./forms.js";
import { showWhole } from "./said.js";
import { showTools } from "./tools.js";

const weighScene = (fold) => weigh(fold.querySelector(".weighed"), { key: fold.closest("li").dataset.key });

let started; // the entry of a scene that was started here, until it has arrived

/** If a fight has risen over a scene's text, the GM still has to read that out. */
function readOut() {
  const entry = started && $("log").querySelector(`[data-seq="${started}"]`);
  if (!entry) return;
  started = null;
  if (!isInView("story")) showWhole(entry.querySelector(".words")?.textContent, "To read out");
}

let hasArrived = false;

export function takeGmTools(table, isAny) {
  readOut();
  if (showTools(table, isAny)) $("scenes").querySelectorAll("details[open]").forEach(weighScene);
  // A wide screen has room for an adventure's first page beside the invitation.
  const isAtStart = !hasArrived && isWide() && $("table").dataset.tab === "stage" && !table.cast.some((each) => each.seated);
  if (isAtStart) $("prompter").querySelector("[data-page]")?.click();
  hasArrived = true;
}

async function onTap({ target }) {
  const { run, ask, hiding } = target.closest("button")?.dataset ?? {};
  if (hiding) sendFields("hiding", { action: hiding, who: target.closest("li").dataset.key });
  if (!run) return;
  if (ask && !(await confirmed(ask, [], "Start it"))) return;
  sendFields("run", { action: "run", key: run });
}

if ($("unseen")) {
  const episode = keptForm($("episode"), {
    onSent() {
      episode.fill({ title: "" });
      showTab("stage");
    },
  });
  for (const id of ["tools", "prompter"]) $(id).addEventListener("click", onTap);
  $("scenes").addEventListener("toggle", ({ target }) => target.open && weighScene(target), true);
  onOutcome((sender, { reply, error }) => {
    if (["run", "hiding"].includes(sender)) document.dispatchEvent(new CustomEvent("trouble", { detail: error }));
    if (sender !== "run" || !reply) return;
    showTab("stage");
    started = reply.seq;
    readOut();
  });
  if (location.hash === "#tools") {
    history.replaceState(null, "", location.pathname);
    showTab("tools");
  }
}
