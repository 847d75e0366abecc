// Draws what the table's page and the big screen both show: the scene, the board and the latest moves.

import { $, button, el } from "../common/dom.js";
import { dice, drawBoard, drawPresent, picture, isolatedName } from "./board.js";
import { speech } from "./entries.js";
import { redraw } from "../common/morph.js";
import { isBeforeFirstScene, isBetweenFights, nameAttributes } from "./seat.js";

const SHAKE = [0, -6, 5, -3, 0].map((shift) => ({ translate: `${shift}px`, filter: shift ? "drop-shadow(0 0 6px #e5322d)" : "none" }));
const LATELY = 12; // entries, after which what was said is no longer news
const SHORT = 80; // letters that the table has room for
const OVERHEARD = 3; // speeches on the big screen, between fights

const harms = () => new Map([...document.querySelectorAll(".figure")].map((figure) => [figure, Number(figure.dataset.harm)]));
const isHeading = (entry) => entry.story.some((beat) => beat.heading);

/** Returns this scene's recent entries, the latest first. */
function lately({ seq, entries }) {
  const found = [];
  for (let number = seq; number > seq - LATELY && entries.has(number); number--) {
    const entry = entries.get(number);
    if (entry.undone || entry.kind === "chat") continue;
    found.push(entry);
    if (isHeading(entry)) break;
  }
  return found;
}

function said({ seq, speaker, narration, audience }) {
  const words = el("blockquote", {}, speaker !== "GM" && [el("b", {}, isolatedName(speaker)), " "], audience && [el("b", {}, "privately"), " "], isolatedName(narration));
  return el("div", { class: "said", "data-key": seq }, words, narration.length > SHORT && button({ class: "read-on" }, "Read it all"));
}

function drawStatus(news, stakes) {
  // What a scene's opening did is all on the board.
  const done = news.filter((entry) => entry.story.length && entry.talk !== "scene" && ["move", "paper", "undo", "redo"].includes(entry.kind)).slice(0, 2);
  const spoken = news.find((entry) => entry.narration && entry.narration !== stakes && !(entry.seq < done[1]?.seq));
  const beat = (each) => [el("span", { class: "beat" }, each.dice ? [each.text, " ", dice(each.dice, each.sides)] : each.text.replace(/:$/, "")), " "];
  const deed = (entry) => el("p", { class: entry === done[0] && "latest", "data-key": entry.seq }, entry.story.map(beat));
  return [spoken && said(spoken), el("div", { class: "lately", "data-key": "lately" }, done.map(deed).reverse())];
}

/** Draws the latest speeches for the big screen, which has no story pane. */
const drawOverheard = (news) => news.filter((entry) => entry.narration).slice(0, OVERHEARD).reverse().map(({ speaker, narration }) => speech(speaker, narration));

/** If the board must scroll, this scrolls its middle out from under the player's own row. */
function uncoverMiddle() {
  const [middle, own] = [document.querySelector(".centre > *"), document.querySelector(".figure[data-mine]")];
  const floor = $("stage").getBoundingClientRect().bottom - (own ? own.offsetHeight + 4 : 0);
  if (middle) $("stage").scrollTop += Math.max(0, middle.getBoundingClientRect().bottom - floor);
}

let middleKey;

export function showStage(table) {
  const [before, news, isTalk] = [harms(), lately(table), isBetweenFights(table)];
  const stakes = isTalk ? "" : table.stakes || (table.scene ? "" : table.setting);
  const { middle } = table;
  const heading = table.pitch && isBeforeFirstScene(table) ? "Before the first scene" : [table.scene, (table.fighting || !table.scene) && table.heading].filter(Boolean).join(" · ");
  redraw(document.querySelector(".masthead h1"), isolatedName(table.title));
  redraw($("scene"), el("p", { class: "kicker", "data-text": !stakes && table.setting }, isolatedName(heading)), stakes && el("p", { class: "stakes" }, isolatedName(stakes)));
  redraw($("backdrop"), picture(table.backdrop, "picture"));
  redraw($("board"), isTalk ? drawPresent(table, nameAttributes(table), news) : drawBoard(table, nameAttributes(table)));
  redraw($("status"), isTalk ? !$("story") && drawOverheard(news) : drawStatus(news, stakes));
  if (middle?.key !== middleKey) requestAnimationFrame(uncoverMiddle); // once the card has its room
  middleKey = middle?.key;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [figure, harm] of harms()) if (harm > before.get(figure)) figure.animate(SHAKE, 450);
}
