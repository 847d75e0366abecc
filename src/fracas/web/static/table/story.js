// The story: its entries as they come, earlier ones when wanted, and the GM's rewind.

import { showError } from "./error-banner.js";
import { confirmed } from "../common/confirm.js";
import { $ } from "../common/dom.js";
import { send } from "../common/outbox.js";
import { address, fetchJson } from "../common/requests.js";
import { drawEntry } from "./entries.js";

const scroller = $("scroll");
const firstShown = () => Number($("log").firstElementChild?.dataset.seq ?? 1);
const isAtEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
let following = true; // new entries
let lastTop = 0;
let table; // of the last update
let opening = null; // a scene that has just begun, whose first line must stay in view
const draw = (entry) => drawEntry(entry, table);

function settle() {
  $("earlier").hidden = firstShown() <= 1;
  if (!following) return;
  scroller.scrollTop = opening?.offsetTop ?? scroller.scrollHeight;
  $("latest").hidden = true;
}

/** Adds entries to the story, replacing any with the same number. Returns the elements of those after entry `seen`. */
export function addEntries(now, told, seen) {
  table = now;
  const entries = told.map(draw);
  const last = Number($("log").lastElementChild?.dataset.seq ?? 0);
  if (entries[0]?.dataset.seq > last + 1) $("log").replaceChildren();
  for (const entry of entries) {
    const old = $("log").querySelector(`[data-seq="${entry.dataset.seq}"]`);
    if (old) old.replaceWith(entry);
    else if (entry.dataset.seq > last) $("log").append(entry);
  }
  const newest = $("log").lastElementChild;
  if (entries.length) opening = newest.querySelector(".heading") && newest;
  queueMicrotask(settle); // it measures the page, which is not all drawn yet
  const news = entries.filter((entry) => entry.dataset.seq > seen);
  if (!following && news.some((entry) => !entry.hidden)) $("latest").hidden = false;
  return news;
}

/** Resolves to whether there were more to show. */
async function showEarlier() {
  const before = firstShown();
  const { reply: entries } = await fetchJson(address("earlier", { before }));
  if (!entries || before !== firstShown()) return false;
  const fromEnd = scroller.scrollHeight - scroller.scrollTop;
  $("log").prepend(...entries.map(draw));
  scroller.scrollTop = scroller.scrollHeight - fromEnd;
  settle();
  return firstShown() < before;
}

/** Bring an entry to the top of the pane. Resolves to it. */
export async function scrollToEntry(seq) {
  following = false;
  while (firstShown() > seq && (await showEarlier()));
  const entry = $("log").querySelector(`[data-seq="${seq}"]`);
  if (entry) scroller.scrollTop += entry.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  following = isAtEnd();
  return entry;
}

/** Asks the server which moves a rewind or a redo would affect, and sends it once the GM has confirmed them. */
async function askThenSend(path, deed, yes) {
  const { reply, error } = await fetchJson(path);
  if (!reply) return showError(error ?? "The table cannot be reached. Try again.");
  const { line, id, count, what } = reply;
  const question = `${deed} ${count === 1 ? "this move" : `these ${count} moves`}?`;
  if (await confirmed(question, [...what, "Those who saw it will be told. Nothing written in a page or a scene is lost."], yes)) send("undo", line, id);
}

export const rewind = (entry) => askThenSend(address("rewind", { to: entry.dataset.seq }), "Take back", "Take it back");
export const redo = () => askThenSend(address("redo"), "Put back", "Put it back");

// Only scrolling back stops it: the pane's end also moves away when the pane shrinks.
scroller.addEventListener("scroll", () => {
  following = isAtEnd() || (following && (scroller.scrollTop >= lastTop || Math.abs(scroller.scrollTop - opening?.offsetTop) < 2));
  lastTop = scroller.scrollTop;
  if (following) $("latest").hidden = true;
});
$("latest").addEventListener("click", () => {
  following = true;
  settle();
});
$("log").addEventListener("click", ({ target }) => target.closest("li")?.querySelector(".handles")?.scrollIntoView({ block: "nearest" }));
new ResizeObserver(settle).observe(scroller);
$("earlier").addEventListener("click", showEarlier);
