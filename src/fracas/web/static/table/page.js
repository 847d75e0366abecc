// The table's page: it takes each update, and hands every part its share.

import { takeCampaign } from "../campaign/campaign.js";
import { aimAt, takeDock } from "../card/dock.js";
import { chime } from "../chime.js";
import { $, wordsOf } from "../elements.js";
import "../door.js";
import { onOutcome, resumeSending } from "../outbox.js";
import { post } from "../server.js";
import "./double-taps.js";
import { follow } from "./live.js";
import { markMine, showParts } from "./parts.js";
import { redo, rewind, tell } from "./story.js";
import { showTab } from "./tabs.js";
import { offerSpeakers } from "./talk.js";
import { reached } from "./unread.js";

const title = document.title;
let seq = Number($("table").dataset.seq);
let dock = JSON.parse($("dock").dataset.dock);

function update({ seq: head, parts = {}, log = "", dock: news }, returning) {
  showParts(parts);
  const entries = tell(log, seq);
  if (entries.length) trouble();
  if (news?.turn && !dock.turn) chime();
  [seq, dock] = [head, news ?? dock];
  const beats = entries.flatMap((entry) => [...entry.querySelectorAll(".told p")].map(wordsOf));
  takeDock(news, seq, (label) => beats.findLast((beat) => beat.includes(label)) ?? beats.at(-1) ?? "");
  markMine(dock.characters);
  offerSpeakers(dock.speakers);
  takeCampaign(parts, entries);
  $("label").textContent = dock.label;
  $("paused").hidden = !dock.paused;
  $("pause").hidden = dock.paused || !dock.may_pause;
  document.title = (dock.turn ? "● Your turn · " : "") + title;
  announce(entries);
  reached(seq, returning);
}

/** The one place from which a screen reader hears of a move. */
function announce(entries) {
  if (!entries.length) return;
  const words = entries.slice(-5).map((entry) => wordsOf(entry.querySelector(".told")));
  $("announce").textContent = words.join(" ") + (dock.turn ? " Your turn." : "");
}

function trouble(error) {
  $("trouble").textContent = error ?? "";
  $("trouble").hidden = !error;
}

function showSheet(who) {
  const sheet = [...document.querySelectorAll(".sheet")].find((each) => each.dataset.who === who);
  if (!sheet) return;
  showTab("cast");
  sheet.scrollIntoView({ block: "nearest" });
  sheet.focus({ preventScroll: true });
}

document.addEventListener("trouble", ({ detail }) => trouble(detail));
onOutcome((sender, { reply, error }) => (reply || sender === "undo") && trouble(error));

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (target.id === "trouble") trouble();
  if (!button) return;
  const figure = button.closest(".figure")?.dataset;
  if (figure) aimAt(figure.name) || showSheet(figure.who);
  else if (button.dataset.pause) trouble((await post("pause", { paused: button.dataset.pause === "true" })).error);
  else if (button.matches(".rewind")) rewind(button.closest("li"));
  else if (button.matches(".put-back")) redo();
});

update({ seq, dock }, true);
resumeSending();
follow({ after: () => seq, onUpdate: update, onOnline: (online) => ($("offline").hidden = online) });
