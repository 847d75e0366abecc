// Handles the GM's buttons that start a scene or an episode, and that hide or reveal a character.

import { showError } from "../table/error-banner.js";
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

/** Shows a new scene's text in a dialog if its fight has covered the story, so that the GM can read it out. */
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
    if (["run", "hiding"].includes(sender)) showError(error);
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
