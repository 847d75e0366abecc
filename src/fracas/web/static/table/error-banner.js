// The banner that shows an error which belongs to no form on the table's page.

import { $ } from "../common/dom.js";

/** Shows the message, or with none, hides the banner. */
export function showError(message) {
  $("trouble").textContent = message ?? "";
  $("trouble").hidden = !message;
}

$("trouble").addEventListener("click", () => showError());
