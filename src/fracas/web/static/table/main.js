// The entry point of the table's page. It passes each update to the scripts that draw the page.

import { showError } from "./error-banner.js";
import { updateCampaign } from "../campaign/update.js";
import { aimAt, updateMovePanel } from "../card/move-panel.js";
import { chime } from "../alerts/chime.js";
import { $, wordsOf } from "../common/dom.js";
import { onOutcome, resumeSending, send } from "../common/outbox.js";
import { post } from "../common/requests.js";
import { updateBetweenFights } from "./between-fights.js";
import { drawCast } from "./board.js";
import { showCoach } from "./coach.js";
import { resetVoice, suggest, updateComposer } from "./composer.js";
import "./double-taps.js";
import { follow } from "./connection.js";
import { redraw } from "../common/morph.js";
import { nameAttributes } from "./seat.js";
import { showStage } from "./stage.js";
import { redo, rewind, addEntries } from "./story.js";
import { showTab } from "./tabs.js";
import { updateUnread } from "./unread.js";

let before = null; // `{ seq, turn }`, as of the last update

function update(table, { changed, entries, returning }) {
  const hasChanged = (...names) => names.some((name) => changed.has(name));
  updateBetweenFights(table);
  if (changed.size || entries.length) showStage(table);
  if (hasChanged("sheets", "order", "voices", "cast", "characters", "people", "secrets")) redraw($("sheets"), drawCast(table, nameAttributes(table)));
  if (hasChanged("coach")) showCoach(table.coach);
  const news = addEntries(table, entries, before?.seq ?? table.seq);
  if (news.length) showError();
  if (table.turn && before && !before.turn) chime();
  before = { seq: table.seq, turn: table.turn };
  const beats = news.flatMap((entry) => [...entry.querySelectorAll(".told p")].map(wordsOf));
  updateMovePanel(table, (label) => beats.findLast((beat) => beat.includes(label)) ?? beats.at(-1) ?? "");
  if (hasChanged("people") && table.people.some((each) => each.role === "player" && each.connected)) document.querySelector(".seats-news")?.remove();
  if (hasChanged("cast", "characters", "real_dice")) updateComposer(table);
  if (news.length) suggest(); // completions go stale
  if (news.some((entry) => entry.querySelector(".heading"))) resetVoice(news.some((entry) => entry.matches(".episode")));
  markStakes(table);
  updateCampaign(table, hasChanged, news);
  $("label").textContent = table.label;
  $("paused").hidden = !table.paused;
  $("pause").hidden = table.paused || !table.may_pause;
  document.title = `${table.turn ? "● Your turn · " : ""}${table.title} · Fracas`;
  announce(news, table.turn);
  updateUnread(table.seq, returning);
}

/** Marks the entry that set the stakes. A wide screen hides it, since the stakes are above the board already. */
function markStakes({ entries, stakes }) {
  $("log").querySelector(".staked")?.classList.remove("staked");
  const opening = stakes && [...entries.values()].findLast((entry) => entry.narration === stakes);
  if (opening) $("log").querySelector(`[data-seq="${opening.seq}"]`)?.classList.add("staked");
}

/** Announces new entries to a screen reader. Nothing else on the page does. */
function announce(entries, isMyTurn) {
  if (!entries.length) return;
  const words = entries.slice(-5).map((entry) => wordsOf(entry.querySelector(".told")));
  $("announce").textContent = words.join(" ") + (isMyTurn ? " Your turn." : "");
}

function showSheet(name, isSought) {
  const sheet = [...document.querySelectorAll(".sheet")].find((each) => each.dataset.name === name);
  if (!sheet) return;
  showTab("cast");
  if (isSought) sheet.querySelector(".secret")?.setAttribute("open", "");
  sheet.scrollIntoView({ block: "nearest" });
  sheet.focus({ preventScroll: true });
}

document.addEventListener("show-sheet", ({ detail }) => showSheet(detail, true));
onOutcome((sender, { reply, error }) => (reply || ["undo", "button"].includes(sender)) && showError(error));

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  const figure = target.closest(".figure")?.dataset;
  if (figure) aimAt(figure.name) || showSheet(figure.name);
  else if (!button) return;
  else if (button.dataset.sheet) showSheet(button.dataset.sheet);
  else if (button.dataset.line) send("button", button.dataset.line);
  else if (button.dataset.pause) showError((await post("pause", { paused: button.dataset.pause === "true" })).error);
  else if (button.matches(".rewind")) rewind(button.closest("li"));
  else if (button.matches(".put-back")) redo();
});

follow(update);
resumeSending();
