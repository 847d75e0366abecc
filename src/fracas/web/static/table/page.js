// The table's page: it takes each update, and hands every part its share.

import { takeCampaign } from "../campaign/campaign.js";
import { aimAt, takeDock } from "../card/dock.js";
import { chime } from "../chime.js";
import { $, wordsOf } from "../elements.js";
import { onOutcome, resumeSending, send } from "../outbox.js";
import { post } from "../server.js";
import { takeBetween } from "./between.js";
import { drawCast } from "./board.js";
import { showCoach } from "./coach.js";
import { resetVoice, suggest, takeComposer } from "./composer.js";
import "./double-taps.js";
import { follow } from "./live.js";
import { redraw } from "./morph.js";
import { marksFor } from "./seat.js";
import { showStage } from "./stage.js";
import { redo, rewind, tell } from "./story.js";
import { showTab } from "./tabs.js";
import { reached } from "./unread.js";

let before = null; // `{ seq, turn }`, as of the last update

function update(table, { changed, entries, returning }) {
  const isAny = (...names) => names.some((name) => changed.has(name));
  takeBetween(table);
  if (changed.size || entries.length) showStage(table);
  if (isAny("sheets", "order", "voices", "cast", "characters", "people", "secrets")) redraw($("sheets"), drawCast(table, marksFor(table)));
  if (isAny("coach")) showCoach(table.coach);
  const news = tell(table, entries, before?.seq ?? table.seq);
  if (news.length) trouble();
  if (table.turn && before && !before.turn) chime();
  before = { seq: table.seq, turn: table.turn };
  const beats = news.flatMap((entry) => [...entry.querySelectorAll(".told p")].map(wordsOf));
  takeDock(table, (label) => beats.findLast((beat) => beat.includes(label)) ?? beats.at(-1) ?? "");
  if (isAny("people") && table.people.some((each) => each.role === "player" && each.connected)) document.querySelector(".seats-news")?.remove();
  if (isAny("cast", "characters", "real_dice")) takeComposer(table);
  if (news.length) suggest(); // completions go stale
  if (news.some((entry) => entry.querySelector(".heading"))) resetVoice();
  markStakes(table);
  takeCampaign(table, isAny, news);
  $("label").textContent = table.label;
  $("paused").hidden = !table.paused;
  $("pause").hidden = table.paused || !table.may_pause;
  document.title = `${table.turn ? "● Your turn · " : ""}${table.title} · Fracas`;
  announce(news, table.turn);
  reached(table.seq, returning);
}

/** A wide screen has the stakes above the board, and need not have them in the story beside it too. */
function markStakes({ entries, stakes }) {
  $("log").querySelector(".staked")?.classList.remove("staked");
  const opening = stakes && [...entries.values()].findLast((entry) => entry.narration === stakes);
  if (opening) $("log").querySelector(`[data-seq="${opening.seq}"]`)?.classList.add("staked");
}

/** The one place from which a screen reader hears of a move. */
function announce(entries, isMyTurn) {
  if (!entries.length) return;
  const words = entries.slice(-5).map((entry) => wordsOf(entry.querySelector(".told")));
  $("announce").textContent = words.join(" ") + (isMyTurn ? " Your turn." : "");
}

function trouble(error) {
  $("trouble").textContent = error ?? "";
  $("trouble").hidden = !error;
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
document.addEventListener("trouble", ({ detail }) => trouble(detail));
onOutcome((sender, { reply, error }) => (reply || ["undo", "button"].includes(sender)) && trouble(error));

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (target.id === "trouble") trouble();
  const figure = target.closest(".figure")?.dataset;
  if (figure) aimAt(figure.name) || showSheet(figure.name);
  else if (!button) return;
  else if (button.dataset.sheet) showSheet(button.dataset.sheet);
  else if (button.dataset.line) send("button", button.dataset.line);
  else if (button.dataset.pause) trouble((await post("pause", { paused: button.dataset.pause === "true" })).error);
  else if (button.matches(".rewind")) rewind(button.closest("li"));
  else if (button.matches(".put-back")) redo();
});

follow(update);
resumeSending();
