// What people are writing outlives an update, a reload and a trip to another page.

import { tableId } from "./server.js";

/** A browser may refuse storage; then things are kept for as long as the page is open. */
export function keeper(kind) {
  const fallback = new Map();
  return {
    get(key) {
      try {
        return window[kind].getItem(`${tableId}/${key}`);
      } catch {
        return fallback.get(key) ?? null;
      }
    },
    set(key, value) {
      try {
        window[kind].setItem(`${tableId}/${key}`, value);
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

const drafts = keeper("sessionStorage");

export function restoreDrafts() {
  for (const box of document.querySelectorAll("[data-draft]")) {
    if (!box.value) box.value = drafts.get(box.id) ?? "";
  }
}

/** Clear a draft that has been sent, keeping anything typed after it meanwhile. */
export function clearDraft(id, sent) {
  const box = document.getElementById(id);
  const now = box?.value ?? sent;
  const rest = now.startsWith(sent) ? now.slice(sent.length) : now;
  drafts.set(id, rest);
  if (box) box.value = rest;
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-draft]")) drafts.set(target.id, target.value);
});
