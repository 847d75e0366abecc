// The table has room for two lines of what was said. A tap shows the rest.

import { button, el } from "../elements.js";

document.addEventListener("click", ({ target }) => {
  const words = target.closest(".said:has(.read-on), #scene .stakes");
  if (!words || document.querySelector("dialog[open]")) return;
  const whole = el("blockquote", { dir: "auto" }, [...words.cloneNode(true).childNodes].filter((node) => node.nodeName !== "BUTTON"));
  const dialog = el("dialog", { class: "card confirm", "aria-label": "What was said" }, whole, el("p", { class: "row" }, button({}, "Close")));
  dialog.addEventListener("click", (event) => event.detail < 2 && !event.target.closest("blockquote") && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
});
