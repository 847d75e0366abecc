// Tracks unread entries. An entry is unread until it has been on this browser's screen.

import { $ } from "../common/dom.js";
import { tableStorage } from "../common/storage.js";
import { scrollToEntry } from "./story.js";
import { isInView, showTab } from "./tabs.js";

const MOST = 400;

const kept = tableStorage("localStorage", "unread");
const stored = kept.read({ known: Number($("table").dataset.seq), unread: [] });
const unread = new Set(stored.unread);
let { known } = stored;
let isPlaying = false; // one who has moved since needs no more than the tab's count
let isTurning = false; // the story is on its way to the first of them

const onScreen = new IntersectionObserver((sightings) => {
  for (const { isIntersecting, target } of sightings) if (isIntersecting) unread.delete(Number(target.dataset.seq));
  show();
}, { root: $("scroll"), threshold: 0.1 });

function show() {
  kept.write({ known, unread: [...unread] });
  $("since").hidden = !unread.size || isPlaying;
  $("since-count").textContent = `${unread.size} new`;
  $("unread").textContent = unread.size || "";
}

function watch() {
  onScreen.disconnect();
  if (isTurning || !isInView("story")) return;
  for (const entry of $("log").children) if (unread.has(Number(entry.dataset.seq))) onScreen.observe(entry);
}

async function scrollToFirstUnread() {
  if (unread.size && isInView("story")) {
    isTurning = true;
    watch();
    const first = await scrollToEntry(Math.min(...unread));
    for (const entry of $("log").children) entry.toggleAttribute("data-js-first-unread", entry === first);
    isTurning = false;
  }
  watch();
}

/** Updates the unread entries up to entry `head`. `returning` says that the page was not following the table. */
export function updateUnread(head, returning) {
  // The table itself shows each move as it comes, and the last one to someone who returns.
  const isSeen = isInView("stage") && (!returning || head === known + 1);
  for (let seq = Math.max(known, head - MOST) + 1; seq <= head && !isSeen; seq++) unread.add(seq);
  for (const entry of $("log").querySelectorAll(".seats, .paper, li[hidden], .as-gm .by-gm")) unread.delete(Number(entry.dataset.seq));
  for (const seq of unread) if (seq > head || seq <= head - MOST) unread.delete(seq);
  known = head;
  isPlaying &&= isSeen;
  show();
  if (returning) scrollToFirstUnread();
  else watch();
}

document.addEventListener("tab", scrollToFirstUnread);
document.addEventListener("moved", () => {
  isPlaying = true;
  show();
});
$("since-read").addEventListener("click", () => showTab("story"));
$("since-skip").addEventListener("click", () => {
  unread.clear();
  show();
});
