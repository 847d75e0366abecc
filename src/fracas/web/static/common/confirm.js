// A dialog that asks for confirmation.

import { button, el, showDialog } from "./dom.js";

/** For this long a new control ignores taps, which may be the tail of a double tap. */
export const DOUBLE_TAP_MS = 450;

/** Resolves to whether they said yes. */
export async function confirmed(question, details, yes) {
  const agree = button({ class: "primary", disabled: true }, yes);
  const decline = button({ disabled: true }, "Go back");
  const dialog = el(
    "dialog",
    { class: "card confirm", "aria-labelledby": "confirm-question" },
    el("h2", { id: "confirm-question" }, question),
    details.map((line) => el("p", {}, line)),
    el("div", { class: "row" }, decline, agree),
  );
  setTimeout(() => {
    agree.disabled = decline.disabled = false;
    decline.focus();
  }, DOUBLE_TAP_MS);
  agree.addEventListener("click", () => dialog.close("yes"));
  decline.addEventListener("click", () => dialog.close());
  return (await showDialog(dialog)) === "yes";
}
