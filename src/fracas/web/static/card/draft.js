// What someone has picked and typed on a card. Only they change it; the card is drawn from it.

import { seatStorage } from "../common/storage.js";
import { lastTarget } from "./targets.js";

const drafts = seatStorage("cards"); // by `keyOf`, read afresh each time, since another tab may have written
const unsent = seatStorage("unsent"); // by mover: the last narration that the table passed by

function keep(storage, key, value) {
  const { [key]: old, ...others } = storage.read({});
  const all = value ? { ...others, [key]: value } : others;
  if (JSON.stringify(old) !== JSON.stringify(value)) storage.write(Object.keys(all).length ? all : null);
}

/** Returns a draft's key. A mover has one draft for each kind of choice, so an interruption does not replace their work. */
export const keyOf = (card) => `${card.who} ${card.awaited ?? "free"}`;

/** Whether a sender in the outbox is a card. The other senders' names have no space. */
export const isCardKey = (sender) => sender.includes(" ");

/** Drops a draft that has been sent. Its narration may have been saved as unsent, if the update came before the reply. */
export function dropSent(key, { who, narration }) {
  keep(drafts, key, undefined);
  if (narration) keep(unsent, who, undefined);
}

export const onDraftsChange = drafts.onChange;

/** Drops the drafts whose turn, conflict or scene has ended. Their narration is saved as unsent. */
export function dropExpiredDrafts(panel) {
  for (const [key, held] of Object.entries(drafts.read({}))) {
    const card = panel.cards.find((each) => keyOf(each) === key);
    const isAway = !card && held.occasion.startsWith(panel.occasion) && held.isAwaited;
    if (isAway || (card ?? panel).occasion.startsWith(held.occasion)) continue;
    keep(drafts, key, undefined);
    if (held.told.trim()) keep(unsent, held.who, held.told);
  }
}

const isPicked = (choice) => "options" in choice;

/** Returns the key of a field's value. Two fields may share a slot, and each keeps its own text. */
export const placeOf = ({ slot, needed_for: neededFor }) => (neededFor ? `${slot} ${neededFor[1]}` : slot);

const idsOf = (picks) => picks.map(({ value }) => value).sort().join();

export class Draft {
  constructor(card) {
    this.card = card;
    this.key = keyOf(card);
    const { id, who, occasion, awaited } = card;
    this.held = drafts.read({})[this.key] ?? { id, who, occasion, isAwaited: Boolean(awaited), told: "", offers: {} };
  }

  #keep() {
    keep(drafts, this.key, this.isTouched || this.held.minor ? this.held : undefined);
  }

  get unsent() {
    return unsent.read({})[this.card.who];
  }

  takeUnsent() {
    this.change((held) => Object.assign(held, { told: [held.told, this.unsent].filter(Boolean).join(" "), more: false }));
    keep(unsent, this.card.who, undefined);
  }

  get isTouched() {
    return Boolean(this.held.touched || this.held.more);
  }

  /** The selected offer. It is preselected only if the card has exactly one usual offer. */
  get offer() {
    const { offers } = this.card;
    if (this.held.offer) return offers.find((offer) => offer.label === this.held.offer);
    const usual = offers.filter((offer) => !offer.rare);
    return usual.length === 1 ? usual[0] : undefined;
  }

  /** The values that have been entered for the selected offer. */
  get entered() {
    return (this.held.offers[this.offer.label] ??= { slots: {}, faces: "" });
  }

  /** The selected offer's fields, without any that the other picks make unnecessary. */
  get choices() {
    const isNeeded = ([slot, values]) => this.#picked(slot).some(({ value }) => values.includes(value));
    return this.offer.choices.filter((choice) => !choice.needed_for || isNeeded(choice.needed_for));
  }

  #picked(slot) {
    return this.value(this.offer.choices.find((choice) => choice.slot === slot));
  }

  /** Returns a field's picked options in order, or the text that was typed in it. */
  value(choice) {
    return this.entered.slots[placeOf(choice)] ?? (isPicked(choice) ? this.#preset(choice) : String(choice.usual ?? ""));
  }

  #preset({ preset, options, on_table: onTable, picked = [], picked_after: after }) {
    const usual = after?.[1][idsOf(this.#picked(after[0]))] ?? picked;
    if (!preset) return options.filter(({ value }) => usual.includes(value));
    const last = onTable && lastTarget(this.card.who);
    return [options.find(({ value }) => value === last) ?? options[0]];
  }

  /** Every change by its owner comes through here. */
  change(how) {
    // What was on the screen when they began is theirs too: the offer, and its preset picks.
    this.held.offer = this.offer?.label;
    this.held.touched = true;
    delete this.held.notice;
    how(this.held);
    for (const choice of this.offer?.choices.filter(isPicked) ?? []) this.entered.slots[choice.slot] = this.value(choice);
    this.#keep();
  }

  /** Opens or closes the card's extra options. That does not count as starting a move. */
  fold(folds) {
    Object.assign(this.held, folds);
    this.#keep();
  }

  type(choice, text) {
    this.change(() => (this.entered.slots[placeOf(choice)] = text));
  }

  pick(choice, value, wanted = true) {
    const option = choice.options.find((each) => each.value === value);
    const without = (picks) => picks.filter((each) => each.value !== value);
    // A list that starts from this pick follows it, unless its owner has changed the list.
    const followers = this.offer.choices.filter((each) => each.picked_after?.[0] === choice.slot && idsOf(this.value(each)) === idsOf(this.#preset(each)));
    this.change(() => {
      for (const each of followers) delete this.entered.slots[each.slot];
      for (const other of this.offer.apart ? this.offer.choices.filter((each) => each.widget === "some") : []) {
        this.entered.slots[other.slot] = without(this.value(other));
      }
      // "None" has no value, and goes with no other pick.
      const others = without(this.value(choice)).filter((each) => value && each.value);
      this.entered.slots[choice.slot] = wanted ? [...others, option].slice(-choice.most) : others;
    });
  }

  /** Resets the draft for a new prompt of the same kind, and keeps only its narration. */
  startAfresh() {
    const { who, occasion, isAwaited, told } = this.held;
    this.held = { id: this.card.id, who, occasion, isAwaited, told, touched: Boolean(told), offers: {} };
    this.#keep();
  }

  /** Clears picks that are no longer legal, and leaves a notice. `why(label)` explains why an option has gone. */
  reconcile(why) {
    const { held } = this;
    [held.id, held.occasion] = [this.card.id, this.card.occasion];
    if (held.offer && !this.offer) {
      held.notice = `“${held.offer}” is no longer open to you. ${why("")}`;
      delete held.offer;
    }
    for (const choice of this.offer?.choices.filter(isPicked) ?? []) {
      const isLegal = ({ value }) => choice.options.some((option) => option.value === value);
      const lost = this.value(choice).find((pick) => !isLegal(pick));
      if (!lost) continue;
      this.entered.slots[choice.slot] = this.value(choice).filter(isLegal);
      held.notice = `“${lost.label}” can no longer be picked. ${why(lost.label)}`;
    }
    this.#keep();
  }

  /** Either `{ filled }`, the card as `table/cards.py` takes it, or `{ missing }`, the first field still to fill. */
  get move() {
    if (!this.offer) return {};
    const [picks, typed] = [{}, {}];
    for (const choice of this.choices) {
      const value = this.value(choice);
      if (isPicked(choice)) {
        if (value.length < choice.least) return { missing: choice };
        picks[choice.slot] = value.map((pick) => pick.value);
      } else {
        if (!value.trim() && !choice.optional) return { missing: choice };
        typed[choice.slot] = value.trim();
      }
    }
    const { who, occasion } = this.card;
    return { filled: { who, occasion, offer: this.offer.label, picks, typed, faces: this.entered.faces.trim(), narration: this.held.told.trim() } };
  }
}
