// A phone shows one pane at a time. A wide screen shows them side by side.

import { $ } from "../common/dom.js";

const isTalk = () => $("table").dataset.mode === "talk";

export function showTab(wanted) {
  const name = wanted === "story" && isTalk() ? "stage" : wanted;
  $("table").dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
  document.dispatchEvent(new CustomEvent("tab", { detail: name }));
}

const wide = matchMedia("(min-width: 60rem)"); // as in layout.css

export const isWide = () => wide.matches;

export function isInView(pane) {
  const { tab } = $("table").dataset;
  if (document.hidden) return false;
  return tab === pane || (["stage", "story"].includes(pane) && (wide.matches || (isTalk() && tab === "stage")));
}

document.querySelector(".tabs").addEventListener("click", ({ target }) => {
  const tab = target.closest("button");
  if (tab) showTab(tab.dataset.show);
});

// On other tabs the card shrinks to its heading, and a tap on that goes back to the table.
$("move-panel").addEventListener("click", ({ target }) => target.closest(".ask") && !isInView("stage") && showTab("stage"));
