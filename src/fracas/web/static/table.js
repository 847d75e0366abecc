// The table's page: taking updates, and the controls outside the prompt cards.

import { drawCards } from "./cards.js";
import "./command.js";
import "./door.js";
import { clearDraft, restoreDrafts } from "./drafts.js";
import { follow } from "./live.js";
import { morph, parse } from "./morph.js";
import { refreshAll } from "./moves.js";
import { post, send, tableId } from "./server.js";
import { shown } from "./since.js";

const $ = (id) => document.getElementById(id);
const title = document.title;
let seq = Number($("table").dataset.seq);
let ownMove = Infinity; // the entry of a move made here, until it has been shown

function update({ seq: head, parts, log, whole }, first) {
  const hadFocus = $("prompts").contains(document.activeElement);
  for (const [id, html] of Object.entries(parts)) morph($(id), drawCards(parse(html)));
  const entries = parse(log);
  announce([...entries.children].filter((entry) => entry.dataset.seq > seq).reverse());
  if (whole) $("log").replaceChildren(entries);
  else $("log").prepend(entries);
  seq = head;
  shown(seq, first);
  settle();
  showResult();
  // The card that had the focus may be gone; a keyboard should not start again from the top.
  if (hadFocus && !$("prompts").contains(document.activeElement)) $("prompts").focus({ preventScroll: true });
}

function settle() {
  restoreDrafts();
  refreshAll();
  for (const who of $("table").dataset.characters.split(" ")) $(`sheet-${who}`)?.toggleAttribute("data-js-mine", true);
  document.title = (prompts().turn ? "● Your turn · " : "") + title;
  $("earlier").hidden = !($("log").lastElementChild?.dataset.seq > 1);
}

/** A card can fill a phone. After one's own move, show what is next: a choice, or the result. */
function showResult() {
  if (seq < ownMove) return;
  ownMove = Infinity;
  (document.querySelector(".prompt.awaited") ?? $("status")).scrollIntoView({ block: "nearest" });
}

const prompts = () => document.querySelector(".prompts").dataset;

/** The one place from which a screen reader hears of a move. */
function announce(entries) {
  if (!entries.length) return;
  const told = entries.slice(-5).map((entry) => entry.querySelector(".told").cloneNode(true));
  for (const die of told.flatMap((each) => [...each.querySelectorAll(".die")])) die.textContent = ` ${die.ariaLabel} `;
  const words = told.map((each) => each.textContent).join(" ").replace(/\s+/g, " ").trim();
  $("announce").textContent = words + (prompts().turn ? " Your turn." : "");
}

function trouble(error) {
  $("trouble").textContent = error ?? "";
  $("trouble").hidden = !error;
  if (error) setTimeout(() => $("trouble").textContent === error && trouble(), 10000);
}

async function rewind(entry) {
  const moves = [...$("log").querySelectorAll(".move:not(.undone)")];
  const count = moves.indexOf(entry) + 1;
  const { undo } = prompts();
  if (!confirm(`Take back ${count === 1 ? "this move" : `the last ${count} moves`}? Everyone will see it in the log.`)) return;
  trouble((await send(`GM: undo ${count}`, undo)).error);
}

async function showEarlier() {
  const oldest = $("log").lastElementChild;
  const response = await fetch(`/t/${tableId}/earlier?before=${oldest.dataset.seq}`).catch(() => null);
  const entries = response?.ok && parse(await response.text());
  if (entries && oldest === $("log").lastElementChild) $("log").append(entries);
  settle();
}

document.addEventListener("trouble", ({ detail }) => trouble(detail));
document.addEventListener("moved", ({ detail }) => {
  ownMove = detail;
  showResult();
});

document.addEventListener("click", async ({ target, detail }) => {
  const button = target.closest("button");
  if (!button || detail > 1) return; // the second tap of a double
  if (button.dataset.send) trouble((await send(button.dataset.send, prompts().undo)).error);
  else if (button.dataset.pause) trouble((await post("pause", { paused: button.dataset.pause === "true" })).error);
  else if (button.matches(".rewind")) rewind(button.closest("li"));
  else if (button.id === "earlier") showEarlier();
});

$("talk")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = $("talk-text").value;
  if (!text.trim()) return;
  const { error } = await send(`${$("talk").dataset.line} -- ${text}`);
  $("talk").querySelector(".refusal").textContent = error ?? "";
  if (!error) clearDraft("talk-text", text);
});

drawCards(document);
settle();
follow({ after: () => seq, onUpdate: update, onOnline: (online) => ($("offline").hidden = online) });
