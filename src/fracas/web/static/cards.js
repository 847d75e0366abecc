// Draws a prompt's form from the data in its `data-card`. People's words go in only as text.

import { isolated } from "./direction.js";

const shown = (child) => (typeof child === "string" ? isolated(child) : child);

function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child || child === 0).flatMap(shown));
  return element;
}

function pick(type, name, [value, label, note], checked = false) {
  const words = el("span", {}, isolated(label, true), note && [" ", el("small", {}, note)]);
  return el("label", { class: "pick", "data-key": value }, el("input", { type, name, value, checked }), words);
}

const button = (attributes, label) => el("button", { type: "button", ...attributes }, label);

const CONTROLS = {
  one: ({ options, preset }, name) => options.map((option, place) => pick("radio", name, option, preset && !place)),
  some: ({ options, least }, name) => {
    if (!options.length) return el("p", { class: "hint" }, "None to choose from.");
    // Taking none is a pick too, so that an untouched card cannot be sent by a stray tap.
    return (least ? options : [...options, ["", "None"]]).map((option) => pick("checkbox", name, option));
  },
  dice: ({ hand }) =>
    hand.map((face) =>
      el(
        "label",
        { class: "pick-die" },
        el("input", { type: "checkbox", value: face, "aria-label": `Die showing ${face}` }),
        el("span", { class: `die d6 f${face}` }),
      ),
    ),
  amount: ({ label, least, most, usual }) => [
    button({ "data-step": -1, "aria-label": "Less" }, "−"),
    el("input", { type: "number", "aria-label": label, min: least, max: most, value: usual, "data-signed": least < 0 }),
    button({ "data-step": 1, "aria-label": "More" }, "+"),
  ],
  name: ({ label, example, suggestions }) => [
    el("input", { type: "text", dir: "auto", "aria-label": label, placeholder: `Such as: ${example}`, autocomplete: "off" }),
    ...suggestions.map((name) => button({ "data-fill": name }, name)),
  ],
};

function field(choice, place, offer) {
  const { widget, keyword, optional, least, most, empty, ordered } = choice;
  const long = choice.options?.some(([, , note]) => note.length > 20);
  const attributes = {
    class: `choice ${widget}${long ? " long" : ""}`,
    "data-key": choice.slot,
    "data-place": place,
    "data-keyword": keyword,
    "data-optional": optional,
    "data-most": most,
    ...(widget === "some" && { "data-join": ", ", "data-empty": empty, "data-least": least || Math.min(1, choice.options.length), "data-ordered": ordered }),
  };
  return el("fieldset", attributes, el("legend", {}, choice.label), CONTROLS[widget](choice, `${offer.label}/${choice.slot}`));
}

function offerPanel(offer, promptId) {
  const { label, line, asks, apart, danger, choices } = offer;
  const fields = (minor) => choices.flatMap((choice, place) => (choice.minor === minor ? field(choice, place, offer) : []));
  const tucked = choices.filter((choice) => choice.minor).map((choice) => choice.label);
  return el(
    "div",
    { class: "offer", "data-key": `${promptId}-${label}`, "data-label": label, "data-line": line, "data-asks": asks, "data-apart": apart, "data-danger": danger },
    fields(false),
    tucked.length > 0 && el("details", { class: "minor" }, el("summary", {}, tucked.join(" · ")), fields(true)),
  );
}

function foot(who) {
  const faces = el("input", { class: "faces", type: "text", inputmode: "numeric", autocomplete: "off" });
  return el(
    "div",
    { class: "foot", "data-key": "foot", "data-keep": true },
    el("div", { class: "cost", "aria-live": "polite" }),
    el("p", { class: "advice", "aria-live": "polite" }),
    el("textarea", { id: `say-${who}`, rows: 2, dir: "auto", "aria-label": "Narration", "data-draft": true }),
    el("details", { class: "real" }, el("summary", {}, "Use real dice"), el("label", {}, el("span", { class: "needs" }), faces)),
    el("p", { class: "refusal", role: "alert" }),
    el("button", { class: "primary commit", disabled: true }),
  );
}

function form({ id, who, text, hint, offers }) {
  return el(
    "form",
    { class: "move", "data-prompt": id },
    hint && button({ class: "ask-hint", "data-key": "hint", "data-hint": who }, "Hint"),
    text && el("p", { class: "ask", "data-key": "ask" }, text),
    el(
      "fieldset",
      { class: "offers", "data-key": `offers-${id}`, hidden: offers.length === 1 },
      el("legend", { class: "sr" }, "Kind of move"),
      offers.map(({ label }, place) => pick("radio", "offer", [label, label], !place)),
    ),
    offers.map((offer) => offerPanel(offer, id)),
    foot(who),
  );
}

export function drawCards(root) {
  for (const card of root.querySelectorAll("[data-card]")) {
    card.append(form(JSON.parse(card.dataset.card)));
    delete card.dataset.card;
  }
  return root;
}
