// The board has room for only part of a speech, a scene's text or its picture. A tap shows all of it in a dialog.

import { button, el, showDialog } from "../common/dom.js";

/** Show some words or a picture over the table, until it is closed. */
export function showFullText(shown, label) {
  if (!shown || document.querySelector("dialog[open]")) return;
  const whole = typeof shown === "string" ? el("blockquote", { dir: "auto" }, shown) : shown;
  const dialog = el("dialog", { class: "card confirm whole", "aria-label": label }, whole, el("p", { class: "row" }, button({}, "Close")));
  dialog.addEventListener("click", (event) => event.detail < 2 && !event.target.closest("blockquote") && dialog.close());
  showDialog(dialog);
  dialog.scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  const said = target.closest(".said:has(.read-on)")?.firstElementChild ?? target.closest("#scene .stakes");
  showFullText(said?.textContent, "What was said");
  showFullText(target.closest(".kicker")?.dataset.text, "The scene");
  showFullText(target.closest("#backdrop img")?.cloneNode(), "The scene’s picture");
});
