// Draws the move panel and its card. It changes no state: `move-panel.js` handles the taps.

import { isolated } from "../common/right-to-left.js";
import { button, el } from "../common/dom.js";
import { placeOf } from "./draft.js";
import { diceKeypad } from "./dice-keypad.js";

function chip(type, name, { value, label, note }, checked) {
  const words = el("span", {}, el("b", {}, isolated(label, true)), note && [" ", el("small", {}, note)]);
  return el("label", { class: "pick", "data-key": value }, el("input", { type, name, value, checked }), words);
}

const isIn = (picks, option) => picks.some((pick) => pick.value === option.value);

const CONTROLS = {
  one: ({ slot, options }, picks) => options.map((option) => chip("radio", slot, option, isIn(picks, option))),
  some: ({ slot, options, ordered }, picks) =>
    options.map((option) => {
      const drawn = chip("checkbox", slot, option, isIn(picks, option));
      const place = picks.findIndex((pick) => pick.value === option.value) + 1;
      if (ordered && place) drawn.lastChild.dataset.place = place;
      return drawn;
    }),
  dice: ({ slot, options, sides }, picks) =>
    options.map((option) => {
      const { value, label } = option;
      const input = el("input", { type: "checkbox", name: slot, value, checked: isIn(picks, option), "aria-label": `Die showing ${label}` });
      const die = el("span", { class: `die d${sides} f${label}`, "aria-hidden": "true" }, sides !== 6 && label);
      return el("label", { class: "pick-die", "data-key": value }, input, die);
    }),
  amount: ({ slot, label, least, most }, value) => [
    button({ "data-step": -1, "aria-label": "Less" }, "−"),
    el("input", { type: "number", name: slot, "aria-label": label, min: least, max: most, value }),
    button({ "data-step": 1, "aria-label": "One more" }, "+"),
  ],
  name: ({ slot, label, example, suggestions = [] }, value) => [
    el("input", { type: "text", name: slot, value, dir: "auto", "aria-label": label, placeholder: `Such as: ${example}`, autocomplete: "off" }),
    suggestions.map((name) => button({ "data-fill": name }, name)),
  ],
};

function field(draft, choice) {
  const value = draft.value(choice);
  const { widget, options = [], on_table: onTable } = choice;
  const notes = Math.max(0, ...options.map(({ note = "" }) => note.length));
  const shape = onTable ? "aimed" : notes > 20 ? "long" : notes && widget === "one" && options.length > 3 ? "noted" : "";
  // A lone target is marked on the table, and named in the cost.
  const hidden = onTable && options.length === 1 && value.length === 1;
  const attributes = { class: `choice ${widget} ${shape}`, "data-key": placeOf(choice), hidden };
  return el("fieldset", attributes, el("legend", {}, choice.label), el("div", { class: "options" }, CONTROLS[widget](choice, value)));
}

const toggle = (name, isOpen, label) => button({ "data-key": name, "data-do": name, "aria-expanded": String(Boolean(isOpen)) }, label);

/** Between fights, a card with no usual move lays out its rare ones. */
const isBare = (panel, draft) => !(panel.fighting || panel.waiting || panel.coach || draft.offer) && draft.card.offers.every((offer) => offer.rare);

function tools(panel, draft) {
  const hasMore = draft && !isBare(panel, draft) && (draft.card.offers.some((offer) => offer.rare) || panel.real_dice || draft.unsent || draft.offer?.choices.some((choice) => choice.minor));
  return el(
    "div",
    { class: "card-tools" },
    panel.undo && button({ "data-key": "undo", "data-do": "undo" }, "Undo"),
    panel.hints && draft?.card.hint && button({ "data-key": "hint", "data-do": "hint" }, "Hint"),
    hasMore && toggle("more", draft.held.more, "More"),
  );
}

function more(panel, draft, { realDice }) {
  const minor = draft.offer?.choices.filter((choice) => choice.minor) ?? [];
  return el(
    "div",
    { class: "more", "data-key": "more", role: "group", "aria-label": "More" },
    draft.card.offers.filter((offer) => offer.rare).map(({ label }) => button({ "data-key": label, "data-offer": label }, label)),
    minor.length > 0 && toggle("minor", draft.held.minor, minor.map((choice) => choice.label).join(", ")),
    panel.real_dice && button({ "data-key": "real", "data-do": "real", "aria-pressed": String(realDice) }, "Use real dice"),
    draft.unsent && button({ "data-key": "unsent", "data-do": "unsent" }, "Bring back unsent words"),
  );
}

function offers(draft) {
  const shown = draft.card.offers.filter((offer) => !offer.rare || offer === draft.offer);
  if (shown.length < 2 && !draft.offer?.rare) return null;
  const chips = shown.map((offer) => chip("radio", "offer", { value: offer.label, label: offer.label }, offer === draft.offer));
  return el("fieldset", { class: "offers", "data-key": "offers" }, el("legend", { class: "sr" }, "Kind of move"), chips);
}

/** Draws the field for real dice. It stays visible whenever it holds any faces. */
function realDiceField(draft, { realDice, needs, sides }) {
  const { faces } = draft.entered;
  if (!faces && !(realDice && needs)) return null;
  const asked = needs && !faces ? `Roll ${needs}, and tap the faces. Or leave it, and the table rolls.` : "Real dice";
  const typed = el("input", { class: "faces", name: "faces", type: "text", inputmode: "numeric", autocomplete: "off", value: faces });
  return el("div", { class: "real", "data-key": "real" }, el("label", {}, el("span", {}, asked), typed), diceKeypad(sides, Boolean(needs) || /\d$/.test(faces)));
}

/** Draws the selected offer's fields. A minor one is folded away unless it has been changed. */
function choices(draft) {
  const isChanged = (choice) => (choice.options ? draft.value(choice)[0]?.value !== choice.options[0].value : draft.value(choice) !== String(choice.usual ?? ""));
  const shown = draft.choices.filter((choice) => !choice.minor || draft.held.minor || isChanged(choice));
  return el(
    "div",
    { class: "choices", "data-key": `choices ${draft.offer.label}` },
    shown.sort((a, b) => Boolean(b.on_table) - Boolean(a.on_table)).map((choice) => field(draft, choice)),
  );
}

function foot(draft, { ready, sending, isGrave }) {
  const { asks, label } = draft.offer;
  const told = el("textarea", { name: "told", rows: 1, dir: "auto", "aria-label": "Narration", placeholder: asks || "Say how…", readonly: sending });
  told.value = draft.held.told;
  return el("div", { class: "foot", "data-key": "foot" }, told, el("button", { class: `primary commit${isGrave ? " grave" : ""}`, disabled: !ready }, sending ? "Sending…" : label));
}

function card(panel, draft, shown) {
  const { who, text, pressing } = draft.card;
  const ask = shown.isHeld ? panel.waiting : (draft.card.awaited ? text : [text, panel.waiting].join(" ").trim()) || "What happens next?";
  const cost = shown.notes.map((note) => el("p", { class: note.warning || note.grave ? "warning" : note.isStep ? "step" : "" }, note.text));
  return el(
    "form",
    { class: `move${pressing && !shown.isHeld ? " pressing" : ""}`, "data-key": draft.key, "data-name": who, "data-settling": shown.isSettling, novalidate: true },
    el("div", { class: "card-head", "data-key": "head" }, el("h2", { class: "ask" }, ask), tools(panel, draft)),
    (draft.held.more || isBare(panel, draft)) && more(panel, draft, shown),
    offers(draft),
    el("p", { class: "notice", "data-key": "notice", role: "status" }, !shown.error && draft.held.notice),
    draft.offer && choices(draft),
    el("p", { class: "advice", "data-key": "advice", "aria-live": "polite" }, shown.advice),
    draft.offer && el("div", { class: "cost", "data-key": "cost", "aria-live": "polite" }, cost),
    draft.offer && realDiceField(draft, shown),
    el("p", { class: "refusal", "data-key": "refusal", role: "alert" }, shown.error),
    draft.offer && foot(draft, shown),
  );
}

/** Draws the buttons that switch between a seat's movers. They also show the GM who is awaited. */
function movers(cards, inHand) {
  const mover = ({ who, awaited, pressing }) =>
    button(
      { "data-key": who, "data-mover": who, "aria-pressed": String(who === inHand.who), class: pressing ? "pressing" : "" },
      el("b", {}, who),
      awaited && el("small", {}, pressing ? " to move" : " awaited"),
    );
  return el("div", { class: "movers", "data-key": "movers", role: "group", "aria-label": "Move for" }, cards.map(mover));
}

/** Whether to draw those buttons: the seat has another mover, or nothing else says whose card this is. */
const needsMovers = ({ cards, label }, inHand) =>
  cards.some(({ who, text }) => who !== inHand.who || (who !== label && !text.includes(who)));

export function drawMovePanel(panel, draft, shown) {
  const drawn = document.createDocumentFragment();
  if (panel.paused) return drawn;
  if (draft && needsMovers(panel, draft.card)) drawn.append(movers(panel.cards, draft.card));
  const idle = () => el("div", { class: "card-head idle", "data-key": "idle" }, el("h2", { class: "ask" }, panel.waiting ? [panel.plight, panel.waiting].join(" ").trim() : panel.idle), tools(panel));
  drawn.append(draft ? card(panel, draft, shown) : idle());
  return drawn;
}
