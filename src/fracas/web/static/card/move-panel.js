// The move panel shows one card at a time. This selects the card, applies taps to its draft, and sends the move.

import { showError } from "../table/error-banner.js";
import { DOUBLE_TAP_MS, confirmed } from "../common/confirm.js";
import { $ } from "../common/dom.js";
import { tableStorage } from "../common/storage.js";
import { isSending, onOutcome, send, sendCard } from "../common/outbox.js";
import { morph } from "../common/morph.js";
import { idleMessage, isBetweenFights } from "../table/seat.js";
import { adviceOn, askHint } from "./hints.js";
import { costOf, isCostUnchanged } from "./cost.js";
import { Draft, dropExpiredDrafts, dropSent, isCardKey, keyOf, onDraftsChange } from "./draft.js";
import { drawMovePanel } from "./draw.js";
import { withKey } from "./dice-keypad.js";
import { dropExpiredTargets, keepTarget } from "./targets.js";

const prefersRealDice = tableStorage("localStorage", "real-dice");
let realDice = prefersRealDice.read(false);

let panel = { cards: [] }; // the table, with the parts in `live/seat_parts.py`
let seq = 0;
let draft = null; // of the selected card
let isHeld = false; // the table has withdrawn that card while it waits on someone else
let chosen = null; // the mover whom this seat asked to see
let sent = 0; // the entry of the last move made here
let lastError = {}; // `{ key, error }`, of the last sending
let shownCard = ""; // which card is on screen
let settling = null;
let pressedCard; // the card that was on screen when the finger came down

const isLocked = () => isSending(draft.key) || seq < sent;
const pressing = () => panel.cards.filter((card) => card.pressing);

/** Applies an update from the server. `why(label)` returns the story's sentence that explains why an option has gone. */
export function updateMovePanel(table, why) {
  const before = panel.cards.map(keyOf);
  const pressed = pressing().map(keyOf).join();
  if (table.seq !== seq && !isSending(lastError.key)) lastError = {};
  // Between fights a card is folded away already, so its only offer need not be.
  const offersOf = ({ offers }) => (isBetweenFights(table) && offers.length === 1 ? [{ ...offers[0], rare: false }] : offers);
  const cards = table.cards.map((card) => ({ ...card, offers: offersOf(card), pressing: table.pressing.includes(card.who) }));
  const moment = [...table.entries.values()].reduce((last, entry) => (entry.stands ? Math.max(last, entry.seq) : last), 0);
  [panel, seq] = [{ ...table, cards, moment, plight: table.coach ? "" : table.idle, idle: idleMessage(table) }, table.seq];
  if (pressing().map(keyOf).join() !== pressed) chosen = null;
  dropExpiredDrafts(panel);
  dropExpiredTargets(panel.occasion);
  for (const each of panel.cards.map((card) => new Draft(card))) {
    if (each.card.awaited && each.held.id !== each.card.id && !before.includes(each.key)) each.startAfresh();
    reconcile(each, why);
  }
  selectCard();
}

function reconcile(each, why) {
  if (!mustWait(each) && !isSending(each.key)) each.reconcile(why);
}

/** Whether a half-made move is only on hold while someone else makes a choice. */
const mustWait = (each) => Boolean(panel.waiting && !each.card.awaited && each.held.offer && !each.offer);

function selectCard() {
  const same = draft && panel.cards.find((card) => keyOf(card) === draft.key);
  const isBegun = draft && new Draft(draft.card).isTouched;
  const isPutOff = isBegun && draft.offer && mustWait(new Draft(same ?? { ...draft.card, offers: [] }));
  isHeld = Boolean(isPutOff && chosen === null && !pressing().length);
  const asked = panel.cards.find((card) => card.who === chosen);
  const card = isHeld ? draft.card : (asked ?? ((isBegun && !isPutOff && same) || panel.cards[0]));
  draft = card ? new Draft(card) : null;
  draw();
}

function settle() {
  const now = draft ? `${draft.key} ${draft.card.id} ${sent}` : "";
  if (now === shownCard) return;
  shownCard = now;
  document.querySelector("dialog.confirm[data-card]")?.close();
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    draw();
  }, DOUBLE_TAP_MS);
}

function describe() {
  const sending = isLocked();
  const cost = isHeld || sending ? { notes: [] } : costOf(draft, seq, draw);
  return {
    ...cost,
    ...(isHeld && { notes: [{ text: "Your move will keep until then.", isStep: true }] }),
    isHeld,
    sending,
    realDice: realDice && panel.real_dice,
    isSettling: settling !== null,
    isGrave: cost.notes.some((note) => note.grave),
    ready: cost.isLegal && settling === null,
    error: lastError.key === draft.key && lastError.error,
    advice: adviceOn(draft, panel.moment, cost.isLegal, draw),
  };
}

function draw() {
  settle();
  const hadFocus = $("move-panel").contains(document.activeElement);
  morph($("cards"), drawMovePanel(panel, draft, draft && describe()));
  // The control that had the focus may be gone; a keyboard should not start again from the top.
  if (hadFocus && !$("move-panel").contains(document.activeElement)) $("move-panel").focus({ preventScroll: true });
  $("move-panel").toggleAttribute("data-turn", panel.turn);
  markTargets();
}

const targetField = () => (!panel.paused && draft?.offer ? draft.choices.find((choice) => choice.on_table) : undefined);

function markTargets() {
  const choice = targetField();
  const isAmong = (options, figure) => options.some(({ label }) => label === figure.dataset.name);
  for (const figure of document.querySelectorAll(".figure")) {
    figure.toggleAttribute("data-js-target", Boolean(choice) && isAmong(draft.value(choice), figure));
  }
}

/** Makes someone the target of the selected move. Returns false if they cannot be its target. */
export function aimAt(name) {
  const choice = targetField();
  const option = choice?.options.find(({ label }) => label === name);
  if (!option) return false;
  if (!isLocked()) draft.pick(choice, option.value);
  draw();
  return true;
}

async function commit() {
  const [mine, { filled }, { label }] = [shownCard, draft.move, draft.offer];
  const isUnchanged = () => shownCard === mine && !isHeld && !isLocked() && JSON.stringify(draft.move.filled) === JSON.stringify(filled);
  if (!describe().ready || !(await isCostUnchanged()) || !isUnchanged()) return;
  const { notes, isGrave } = describe();
  if (isGrave) {
    const asking = confirmed(`${label}?`, notes.map((note) => note.text), label);
    document.querySelector("dialog.confirm").dataset.card = "";
    if (!(await asking) || !isUnchanged()) return;
  }
  draft.change(() => {});
  lastError = {};
  if (targetField()?.preset) keepTarget(filled.who, filled.picks[targetField().slot][0], panel.occasion);
  sendCard(draft.key, filled, draft.card.id);
  draw();
}

async function undo() {
  const { line, id, what } = panel.undo;
  if (await confirmed("Take this back?", [what, "Those who saw it will be told."], "Take it back")) send("undo", line, id);
}

onDraftsChange(selectCard);

onOutcome((key, { reply, error, fields }) => {
  if (!isCardKey(key)) return;
  lastError = { key, error };
  if (reply) {
    dropSent(key, fields);
    [sent, chosen] = [reply.seq, null];
  } else {
    // News that came while it was on its way left its picks alone.
    const refused = panel.cards.filter((card) => keyOf(card) === key).map((card) => new Draft(card));
    for (const each of refused) reconcile(each, () => "");
    if (key !== draft?.key) showError(error);
  }
  selectCard();
});

function enter({ name, type, value, checked }) {
  const choice = draft.offer && draft.choices.find(({ slot }) => slot === name);
  if (name === "offer") selectOffer(value);
  else if (name === "told") draft.change((held) => (held.told = value));
  else if (name === "faces") draft.change(() => (draft.entered.faces = value));
  else if (["radio", "checkbox"].includes(type)) draft.pick(choice, value, checked);
  else draft.type(choice, value);
}

function selectOffer(offer) {
  draft.change((held) => Object.assign(held, { offer, more: false }));
  if (isHeld) selectCard();
}

const ACTIONS = {
  hint: () => askHint(draft, panel.moment, draw),
  more: () => draft.fold({ more: !draft.held.more }),
  minor: () => draft.fold({ minor: !draft.held.minor, more: false }),
  unsent: () => draft.takeUnsent(),
  real() {
    prefersRealDice.write((realDice = !realDice));
    draft.fold({ more: false });
  },
};

function press(button) {
  const { mover, offer, step, fill, face: key } = button.dataset;
  if (button.dataset.do === "undo") return undo();
  if (mover) {
    chosen = mover;
    return selectCard();
  }
  if (isLocked()) return;
  if (offer) selectOffer(offer);
  else if (key) enter({ name: "faces", value: withKey(draft.entered.faces, key) });
  else if (step || fill) {
    const input = button.parentElement.querySelector("input");
    if (step) input.stepUp(Number(step));
    else input.value = fill;
    enter(input);
  } else ACTIONS[button.dataset.do]?.();
  draw();
}

for (const down of ["pointerdown", "keydown"]) {
  $("cards").addEventListener(down, ({ repeat }) => (pressedCard = repeat || settling !== null ? null : shownCard), true);
}

// A tap belongs to the card that was there when it began. A screen reader's click has no beginning.
$("cards").addEventListener("click", (event) => {
  const isStray = event.target.closest("form") && pressedCard !== undefined && pressedCard !== shownCard;
  setTimeout(() => (pressedCard = undefined));
  if (isStray) event.preventDefault();
  else if (event.target.closest("button[type=button]")) press(event.target.closest("button"));
});

$("cards").addEventListener("input", ({ target }) => {
  if (!isLocked()) enter(target);
  if (!isSending(lastError.key)) lastError = {};
  draw();
});

$("cards").addEventListener("submit", (event) => {
  event.preventDefault();
  commit();
});
