// Previously: shown to each seat once for each long break or new episode, and whenever it is asked for.

import { showError } from "../table/error-banner.js";
import { DOUBLE_TAP_MS } from "../common/confirm.js";
import { seatStorage } from "../common/storage.js";
import { address, fetchText, post } from "../common/requests.js";
import { parse } from "../common/morph.js";

const seen = seatStorage("previously"); // the last occasion that this seat has read
let shown = null;

/** Resolves to whether the server had one to show. */
async function open(query) {
  const html = await fetchText(address("previously", query));
  if (!html || ("seen" in query && shown?.open)) return false;
  shown?.remove();
  const dialog = (shown = parse(html).querySelector("dialog"));
  const opened = performance.now();
  dialog.addEventListener("click", ({ target, detail }) => {
    // It may have appeared under a finger that was on its way to something else.
    if (detail && performance.now() - opened < DOUBLE_TAP_MS) return;
    if (target.matches("[data-close]")) dialog.close();
    if (target.matches("[data-rewrite]")) rewrite(dialog);
  });
  dialog.addEventListener("submit", (event) => save(event, dialog));
  dialog.addEventListener("close", () => markRead(dialog));
  dialog.querySelector("a").addEventListener("click", () => markRead(dialog));
  document.body.append(dialog);
  dialog.showModal();
  return true;
}

function markRead({ dataset }) {
  if (dataset.occasion) seen.write(Number(dataset.occasion));
}

function rewrite(dialog) {
  dialog.querySelector(".reading").hidden = true;
  dialog.querySelector("form").hidden = false;
  dialog.querySelector("textarea").focus();
}

async function save(event, dialog) {
  event.preventDefault();
  const ahead = "ahead" in dialog.dataset;
  const wantsDraft = event.submitter?.name === "draft";
  const { error } = await post(address("previously"), { text: wantsDraft ? "" : event.target.elements.text.value, ahead });
  if (error) dialog.querySelector(".refusal").textContent = error;
  else if (wantsDraft || "occasion" in dialog.dataset) open({ ahead });
  else dialog.close();
}

export const offerPreviously = () => open({ seen: seen.read(0) });

document.addEventListener("click", async ({ target }) => {
  const asked = target.closest("[data-previously]");
  if (!asked || (await open({ ahead: asked.dataset.previously === "next" }))) return;
  showError("The table cannot be reached. Try again.");
});
// A phone may keep the page open all week.
document.addEventListener("visibilitychange", () => document.hidden || offerPreviously());
