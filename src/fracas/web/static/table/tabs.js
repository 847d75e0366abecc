// A phone shows one pane at a time. A wide screen shows them side by side.

import { $ } from "../elements.js";

export function showTab(name) {
  $("table").dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
  document.dispatchEvent(new CustomEvent("tab", { detail: name }));
}

const wide = matchMedia("(min-width: 60rem)"); // as in frame.css

export const isInView = (pane) => !document.hidden && ($("table").dataset.tab === pane || (wide.matches && ["stage", "story"].includes(pane)));

document.querySelector(".tabs").addEventListener("click", ({ target }) => {
  const tab = target.closest("button");
  if (tab) showTab(tab.dataset.show);
});

// A card that has given up its room leads back to the table.
$("dock").addEventListener("click", ({ target }) => target.closest(".ask") && !isInView("stage") && showTab("stage"));
