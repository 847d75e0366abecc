// Switches the page between its layouts for a fight and for talk. In talk, the move panel is folded away until needed.

import { isCardKey } from "../card/draft.js";
import { $, el } from "../common/dom.js";
import { onOutcome } from "../common/outbox.js";
import { sheetAddress, isolatedName } from "./board.js";
import { isComposing } from "./composer.js";
import { redraw } from "../common/morph.js";
import { isBeforeFirstScene, isBetweenFights, modeOf } from "./seat.js";
import { showTab } from "./tabs.js";

let isUnfolded = false;
let latest;

function fold() {
  const { cards, turn, paused, idle, waiting, undo, role } = latest;
  isUnfolded &&= Boolean(cards.length || undo);
  const isOpen = !isBetweenFights(latest) || isUnfolded || turn || paused;
  $("move-panel").dataset.fold = isOpen ? "open" : cards[0]?.text || idle || waiting ? "heading" : "away";
  $("unfold").hidden = isOpen || !(cards.length || undo);
  const every = cards.flatMap((card) => card.offers ?? []);
  const offers = every.some((offer) => !offer.rare) ? every.filter((offer) => !offer.rare) : every;
  $("unfold").textContent = role === "gm" ? "Fight or scene" : offers.length === 1 ? offers[0].label : offers.length ? "Moves" : "Undo…";
  $("fold").hidden = !isUnfolded;
}

function unfold(isWanted) {
  isUnfolded = isWanted;
  fold();
  (isWanted ? $("move-panel") : $("unfold")).focus({ preventScroll: true });
}

function ownDrafts({ cast, characters }) {
  const drafts = cast.filter(({ name, draft }) => draft && characters.includes(name));
  return drafts.map(({ name }) => el("a", { class: "button", href: sheetAddress(name) }, "Edit your draft of ", isolatedName(name)));
}

export function updateBetweenFights(table) {
  latest = table;
  const mode = modeOf(table);
  if (mode !== $("table").dataset.mode) {
    const { tab } = $("table").dataset;
    $("table").dataset.mode = mode;
    isUnfolded = false;
    // A fight does not take the box from under someone's fingers.
    showTab(tab === "stage" && isComposing() ? "story" : tab);
  }
  fold();
  $("opening").hidden = !isBeforeFirstScene(table);
  redraw($("pitch"), table.pitch && el("blockquote", {}, isolatedName(table.pitch)));
  redraw($("own-drafts"), ownDrafts(table));
}

$("unfold").addEventListener("click", () => unfold(true));
$("fold").addEventListener("click", () => unfold(false));
$("move-panel").addEventListener("click", ({ target }) => target.closest("[data-fold=heading] .card-head") && latest.cards.length && unfold(true));
onOutcome((sender, { reply }) => reply && isUnfolded && isCardKey(sender) && unfold(false));
