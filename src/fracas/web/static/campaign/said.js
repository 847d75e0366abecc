// The table has room for two lines of what was said. A tap shows the rest.

import { button, el } from "../elements.js";

/** Show the text of `words` over the table, until it is closed. */
export function showWhole(words, label) {
  if (!words || document.querySelector("dialog[open]")) return;
  const whole = el("blockquote", { dir: "auto" }, [...words.cloneNode(true).childNodes].filter((node) => node.nodeName !== "BUTTON"));
  const dialog = el("dialog", { class: "card confirm", "aria-label": label }, whole, el("p", { class: "row" }, button({}, "Close")));
  dialog.addEventListener("click", (event) => event.detail < 2 && !event.target.closest("blockquote") && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
}

document.addEventListener("click", ({ target }) => showWhole(target.closest(".said:has(.read-on), #scene .stakes"), "What was said"));
