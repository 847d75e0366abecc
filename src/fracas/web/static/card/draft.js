// What someone has picked and typed on a card. Only they change it; the card is drawn from it.

import { keeper } from "../keeper.js";
import { spell } from "../server.js";

const kept = keeper("sessionStorage", "drafts");
const stored = kept.read({});

/** A mover has a draft for each kind of choice, so one that interrupts leaves the other be. */
export const keyOf = (card) => `${card.who} ${card.awaited ?? "free"}`;

export function discard(key) {
  delete stored[key];
  kept.write(stored);
}

const isPicked = (choice) => "options" in choice;

export class Draft {
  constructor(card) {
    this.card = card;
    this.key = keyOf(card);
    this.held = stored[this.key] ??= { id: card.id, told: "", offers: {} };
  }

  get isTouched() {
    return Boolean(this.held.touched || this.held.more);
  }

  /** The offer in hand. Of several usual ones, none is picked for you. */
  get offer() {
    const { offers } = this.card;
    if (this.held.offer) return offers.find((offer) => offer.label === this.held.offer);
    const usual = offers.filter((offer) => !offer.rare);
    return usual.length === 1 ? usual[0] : undefined;
  }

  /** All that has been entered for the offer in hand. */
  get entered() {
    return (this.held.offers[this.offer.label] ??= { slots: {}, faces: "" });
  }

  /** Its choices, less any name that the other picks do not need. */
  get choices() {
    const picked = (slot) => this.value(this.offer.choices.find((choice) => choice.slot === slot));
    const isNeeded = ([slot, values]) => picked(slot).some(({ value }) => values.includes(value));
    return this.offer.choices.filter((choice) => !choice.needed_for || isNeeded(choice.needed_for));
  }

  /** The options picked, in order; or the text typed. */
  value(choice) {
    const otherwise = isPicked(choice) ? choice.options.slice(0, choice.preset ? 1 : 0) : String(choice.usual);
    return this.entered.slots[choice.slot] ?? otherwise;
  }

  /** Every change by its owner comes through here. */
  change(how) {
    // What was on the screen when they began is theirs too: the offer, and its preset picks.
    this.held.offer = this.offer?.label;
    this.held.touched = true;
    delete this.held.notice;
    how(this.held);
    for (const choice of this.offer?.choices.filter(isPicked) ?? []) this.entered.slots[choice.slot] = this.value(choice);
    kept.write(stored);
  }

  /** Looking under More begins nothing. */
  fold(folds) {
    Object.assign(this.held, folds);
    kept.write(stored);
  }

  type(choice, text) {
    this.change(() => (this.entered.slots[choice.slot] = text));
  }

  pick(choice, value, wanted = true) {
    const option = choice.options.find((each) => each.value === value);
    const without = (picks) => picks.filter((each) => each.value !== value);
    this.change(() => {
      for (const other of this.offer.apart ? this.offer.choices.filter((each) => each.widget === "some") : []) {
        this.entered.slots[other.slot] = without(this.value(other));
      }
      // "None" has no value, and goes with no other pick.
      const others = without(this.value(choice)).filter((each) => value && each.value);
      this.entered.slots[choice.slot] = wanted ? [...others, option].slice(-choice.most) : others;
    });
  }

  /** The question is a new one, though of the same kind. Only the words are worth keeping. */
  startAfresh() {
    this.held = stored[this.key] = { id: this.card.id, told: this.held.told, offers: {} };
  }

  /** Clear what the table no longer allows, and say so. `why` explains a label's going. */
  reconcile(why) {
    const { held } = this;
    held.id = this.card.id;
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
    kept.write(stored);
  }

  /** The words for one choice, or null while it is not yet made. */
  #words(choice) {
    const value = this.value(choice);
    if (isPicked(choice)) {
      const words = value.map((pick) => pick.words ?? pick.value).join(choice.widget === "some" ? ", " : " ");
      return value.length < choice.least ? null : words || (choice.empty ?? "");
    }
    const text = value.trim();
    if (!text) return choice.widget === "amount" && choice.optional ? "" : null;
    if (choice.widget === "name") return spell(text);
    return choice.least < 0 && /^\d/.test(text) ? `+${text}` : text;
  }

  /** The move in notation, with and without its narration; or the choice that is `missing`. */
  get move() {
    if (!this.offer) return {};
    let { line } = this.offer;
    for (const choice of this.choices) {
      const words = this.#words(choice);
      if (words === null) return { missing: choice };
      if (words) line += ` ${choice.keyword} ${words}`;
    }
    const bare = line;
    if (this.entered.faces.trim()) line += ` rolled ${this.entered.faces.trim()}`;
    return { bare, line, whole: this.held.told.trim() ? `${line} -- ${this.held.told}` : line };
  }
}
