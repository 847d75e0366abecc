// The dock: which card is in hand, what taps do to its draft, and when it may be sent.

import { SETTLING, confirmed } from "../confirm.js";
import { $ } from "../elements.js";
import { keeper } from "../keeper.js";
import { isSending, onOutcome, send, sendCard } from "../outbox.js";
import { morph } from "../table/morph.js";
import { idleOf } from "../table/seat.js";
import { adviceOn, askHint } from "./advice.js";
import { costOf, costStands } from "./cost.js";
import { Draft, dropBygones, dropSent, keyOf, onDraftsChange } from "./draft.js";
import { drawDock } from "./draw.js";
import { withKey } from "./faces.js";
import { dropBygoneTargets, keepTarget } from "./targets.js";

const prefersRealDice = keeper("localStorage", "real-dice");
let realDice = prefersRealDice.read(false);

let dock = { cards: [] }; // the table, with the parts in `live/dock.py`
let seq = 0;
let draft = null; // of the card in hand
let isHeld = false; // the table has withdrawn that card while it waits on someone else
let chosen = null; // the mover whom this seat asked to see
let sent = 0; // the entry of the last move made here
let trouble = {}; // `{ key, error }`, of the last sending
let face = ""; // which card is on screen
let settling = null;
let touched; // the card that was on screen when the finger came down

const isLocked = () => isSending(draft.key) || seq < sent;
const pressing = () => dock.cards.filter((card) => card.pressing);

/** Take the table's news. `why` gives the sentence of the story that explains a label's going. */
export function takeDock(table, why) {
  const before = dock.cards.map(keyOf);
  const pressed = pressing().map(keyOf).join();
  if (table.seq !== seq && !isSending(trouble.key)) trouble = {};
  const cards = table.cards.map((card) => ({ ...card, pressing: table.pressing.includes(card.who) }));
  const moment = [...table.entries.values()].reduce((last, entry) => (entry.stands ? Math.max(last, entry.seq) : last), 0);
  [dock, seq] = [{ ...table, cards, moment, plight: table.coach ? "" : table.idle, idle: idleOf(table) }, table.seq];
  if (pressing().map(keyOf).join() !== pressed) chosen = null;
  dropBygones(dock);
  dropBygoneTargets(dock.occasion);
  for (const each of dock.cards.map((card) => new Draft(card))) {
    if (each.card.awaited && each.held.id !== each.card.id && !before.includes(each.key)) each.startAfresh();
    reconcile(each, why);
  }
  takeInHand();
}

function reconcile(each, why) {
  if (!mustWait(each) && !isSending(each.key)) each.reconcile(why);
}

/** Whether a move that someone has begun is only put off, by a choice that another must make. */
const mustWait = (each) => Boolean(dock.waiting && !each.card.awaited && each.held.offer && !each.offer);

function takeInHand() {
  const same = draft && dock.cards.find((card) => keyOf(card) === draft.key);
  const isBegun = draft && new Draft(draft.card).isTouched;
  const isPutOff = isBegun && draft.offer && mustWait(new Draft(same ?? { ...draft.card, offers: [] }));
  isHeld = Boolean(isPutOff && chosen === null && !pressing().length);
  const asked = dock.cards.find((card) => card.who === chosen);
  const card = isHeld ? draft.card : (asked ?? ((isBegun && !isPutOff && same) || dock.cards[0]));
  draft = card ? new Draft(card) : null;
  draw();
}

function settle() {
  const now = draft ? `${draft.key} ${draft.card.id} ${sent}` : "";
  if (now === face) return;
  face = now;
  document.querySelector("dialog.confirm[data-card]")?.close();
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    draw();
  }, SETTLING);
}

function describe() {
  const sending = isLocked();
  const cost = isHeld || sending ? { notes: [] } : costOf(draft, seq, draw);
  return {
    ...cost,
    ...(isHeld && { notes: [{ text: "Your move will keep until then.", isStep: true }] }),
    isHeld,
    sending,
    realDice: realDice && dock.real_dice,
    isSettling: settling !== null,
    isGrave: cost.notes.some((note) => note.grave),
    ready: cost.isLegal && settling === null,
    error: trouble.key === draft.key && trouble.error,
    advice: adviceOn(draft, dock.moment, cost.isLegal, draw),
  };
}

function draw() {
  settle();
  const hadFocus = $("dock").contains(document.activeElement);
  morph($("cards"), drawDock(dock, draft, draft && describe()));
  // The control that had the focus may be gone; a keyboard should not start again from the top.
  if (hadFocus && !$("dock").contains(document.activeElement)) $("dock").focus({ preventScroll: true });
  $("dock").toggleAttribute("data-turn", dock.turn);
  markTargets();
}

const aimed = () => (!dock.paused && draft?.offer ? draft.choices.find((choice) => choice.on_table) : undefined);

function markTargets() {
  const choice = aimed();
  const isAmong = (options, figure) => options.some(({ label }) => label === figure.dataset.name);
  for (const figure of document.querySelectorAll(".figure")) {
    figure.toggleAttribute("data-js-target", Boolean(choice) && isAmong(draft.value(choice), figure));
  }
}

/** Make someone the target of the move in hand. False if they cannot be. */
export function aimAt(name) {
  const choice = aimed();
  const option = choice?.options.find(({ label }) => label === name);
  if (!option) return false;
  if (!isLocked()) draft.pick(choice, option.value);
  draw();
  return true;
}

async function commit() {
  const [mine, { filled }, { label }] = [face, draft.move, draft.offer];
  const isUnchanged = () => face === mine && !isHeld && !isLocked() && JSON.stringify(draft.move.filled) === JSON.stringify(filled);
  if (!describe().ready || !(await costStands()) || !isUnchanged()) return;
  const { notes, isGrave } = describe();
  if (isGrave) {
    const asking = confirmed(`${label}?`, notes.map((note) => note.text), label);
    document.querySelector("dialog.confirm").dataset.card = "";
    if (!(await asking) || !isUnchanged()) return;
  }
  draft.change(() => {});
  trouble = {};
  if (aimed()?.preset) keepTarget(filled.who, filled.picks[aimed().slot][0], dock.occasion);
  sendCard(draft.key, filled, draft.card.id);
  draw();
}

async function undo() {
  const { line, id, what } = dock.undo;
  if (await confirmed("Take this back?", [what, "Those who saw it will be told."], "Take it back")) send("undo", line, id);
}

onDraftsChange(takeInHand);

onOutcome((key, { reply, error, fields }) => {
  if (!key.includes(" ")) return; // only a card's key has two parts: see `keyOf`
  trouble = { key, error };
  if (reply) {
    dropSent(key, fields);
    [sent, chosen] = [reply.seq, null];
  } else {
    // News that came while it was on its way left its picks alone.
    const refused = dock.cards.filter((card) => keyOf(card) === key).map((card) => new Draft(card));
    for (const each of refused) reconcile(each, () => "");
    if (key !== draft?.key) document.dispatchEvent(new CustomEvent("trouble", { detail: error }));
  }
  takeInHand();
});

function enter({ name, type, value, checked }) {
  const choice = draft.offer && draft.choices.find(({ slot }) => slot === name);
  if (name === "offer") takeUp(value);
  else if (name === "told") draft.change((held) => (held.told = value));
  else if (name === "faces") draft.change(() => (draft.entered.faces = value));
  else if (["radio", "checkbox"].includes(type)) draft.pick(choice, value, checked);
  else draft.type(choice, value);
}

function takeUp(offer) {
  draft.change((held) => Object.assign(held, { offer, more: false }));
  if (isHeld) takeInHand();
}

const ACTIONS = {
  hint: () => askHint(draft, dock.moment, draw),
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
    return takeInHand();
  }
  if (isLocked()) return;
  if (offer) takeUp(offer);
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
  $("cards").addEventListener(down, ({ repeat }) => (touched = repeat || settling !== null ? null : face), true);
}

// A tap belongs to the card that was there when it began. A screen reader's click has no beginning.
$("cards").addEventListener("click", (event) => {
  const isStray = event.target.closest("form") && touched !== undefined && touched !== face;
  setTimeout(() => (touched = undefined));
  if (isStray) event.preventDefault();
  else if (event.target.closest("button[type=button]")) press(event.target.closest("button"));
});

$("cards").addEventListener("input", ({ target }) => {
  if (!isLocked()) enter(target);
  if (!isSending(trouble.key)) trouble = {};
  draw();
});

$("cards").addEventListener("submit", (event) => {
  event.preventDefault();
  commit();
});
