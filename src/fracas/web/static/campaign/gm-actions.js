// The GM's side: starting scenes and episodes, and hiding.

import { confirmed } from "../common/confirm.js";
import { $ } from "../common/dom.js";
import { onOutcome, sendFields } from "../common/outbox.js";
import { isInView, isWide, showTab } from "../table/tabs.js";
import { showDifficulty } from "./scene-difficulty.js";
import { inlineForm } from "./inline-form.js";
import { showFullText } from "../table/full-text.js";
import { showTools } from "./gm-tools.js";

const showSceneDifficulty = (fold) => showDifficulty(fold.querySelector(".weighed"), { key: fold.closest("li").dataset.key });

let started; // the entry of a scene that was started here, until it has arrived

/** If a fight has risen over a scene's text, the GM still has to read that out. */
function readOut() {
  const entry = started && $("log").querySelector(`[data-seq="${started}"]`);
  if (!entry) return;
  started = null;
  if (!isInView("story")) showFullText(entry.querySelector(".words")?.textContent, "To read out");
}

let hasArrived = false;

export function updateGmTools(table, hasChanged) {
  readOut();
  if (showTools(table, hasChanged)) $("scenes").querySelectorAll("details[open]").forEach(showSceneDifficulty);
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
  const episode = inlineForm($("episode"), {
    onSent() {
      episode.fill({ title: "" });
      showTab("stage");
    },
  });
  for (const id of ["tools", "prompter"]) $(id).addEventListener("click", onTap);
  $("scenes").addEventListener("toggle", ({ target }) => target.open && showSceneDifficulty(target), true);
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
