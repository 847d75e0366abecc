// Between fights the story is the table. The dock is then folded away, until it is wanted or awaited.

import { $, el } from "../elements.js";
import { onOutcome } from "../outbox.js";
import { sheetAddress, whole } from "./board.js";
import { isComposing } from "./composer.js";
import { redraw } from "./morph.js";
import { isGathering, isTalking } from "./seat.js";
import { showTab } from "./tabs.js";

let isUnfolded = false;
let latest;

function fold() {
  const { cards, turn, paused, idle, waiting, undo, role } = latest;
  const isOpen = !isTalking(latest) || isUnfolded || turn || paused;
  $("dock").dataset.fold = isOpen ? "open" : cards[0]?.text || idle || waiting ? "heading" : "away";
  $("unfold").hidden = isOpen || !(cards.length || undo);
  const every = cards.flatMap((card) => card.offers ?? []);
  const offers = every.some((offer) => !offer.rare) ? every.filter((offer) => !offer.rare) : every;
  $("unfold").textContent = role === "gm" ? "Fight or scene" : offers.length === 1 ? offers[0].label : "Moves";
  $("fold").hidden = !isUnfolded;
}

function unfold(isWanted) {
  isUnfolded = isWanted;
  fold();
  (isWanted ? $("dock") : $("unfold")).focus({ preventScroll: true });
}

function ownDrafts({ cast, characters }) {
  const drafts = cast.filter(({ name, draft }) => draft && characters.includes(name));
  return drafts.map(({ name }) => el("a", { class: "button", href: sheetAddress(name) }, "Edit your draft of ", whole(name)));
}

export function takeBetween(table) {
  latest = table;
  const mode = isTalking(table) ? "talk" : "fight";
  if (mode !== $("table").dataset.mode) {
    const { tab } = $("table").dataset;
    $("table").dataset.mode = mode;
    isUnfolded = false;
    // A fight does not take the box from under someone's fingers.
    showTab(tab === "stage" && isComposing() ? "story" : tab);
  }
  fold();
  $("opening").hidden = !isGathering(table);
  redraw($("pitch"), table.pitch && el("blockquote", {}, whole(table.pitch)));
  redraw($("own-drafts"), ownDrafts(table));
}

$("unfold").addEventListener("click", () => unfold(true));
$("fold").addEventListener("click", () => unfold(false));
$("dock").addEventListener("click", ({ target }) => target.closest("[data-fold=heading] .card-head") && latest.cards.length && unfold(true));
// Only a card's key has two parts.
onOutcome((sender, { reply }) => reply && isUnfolded && sender.includes(" ") && unfold(false));
