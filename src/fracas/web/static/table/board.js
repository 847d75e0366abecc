// Draws the kinds of value in `view/board.py`: the board, and the sheets.

import { isolated } from "../common/right-to-left.js";
import { button, el, screenReaderText } from "../common/dom.js";
import { spell, tableId } from "../common/requests.js";
import { playerOf } from "./seat.js";

const MOST_BOXES = 8; // beyond which a meter is a figure alone

const classes = (...names) => names.filter(Boolean).join(" ");
export const isolatedName = (words = "") => isolated(words, true);

export const dice = (faces, sides = 6) =>
  el("span", { class: "dice" }, faces.map((face) => el("span", { class: `die d${sides} f${face}`, role: "img", "aria-label": face }, sides !== 6 && String(face))));

/** A picture has no alt text, since its subject's name is always beside it. */
export const picture = (id, kind) => id && el("img", { class: kind, src: `/api/tables/${tableId}/pictures/${encodeURIComponent(id)}`, alt: "", loading: "lazy" });

const ticks = ({ now, full }) => Array.from({ length: full }, (_, place) => el("i", { class: place < now && "on" }));

function boxes(meter) {
  const figure = el("b", {}, String(meter.now), screenReaderText(" of "), el("span", { "aria-hidden": "true" }, "/"), String(meter.full));
  return el("span", { class: classes("boxes", meter.style) }, meter.full <= MOST_BOXES && ticks(meter), figure);
}

const FACTS = {
  stat: ({ label, value, style }) => el("span", { class: classes("stat", style) }, label && [el("span", {}, label), " "], el("b", {}, String(value))),
  meter: (meter) => [screenReaderText(meter.label), boxes(meter)],
  tag: ({ text, style }) => el("span", { class: classes("tag", style) }, text),
  words: ({ text, style }) => el("span", { class: style }, text),
  dice: ({ faces, sides, label }) => [screenReaderText(label), dice(faces, sides)],
};

const facts = (list = []) => list.map((each) => [FACTS[each.kind](each), " "]);

function hand(held) {
  if (held.kind === "dice") return el("span", { class: classes("hand", held.faces.length > 6 && "many") }, dice(held.faces, held.sides));
  return el("span", { class: classes("hand", held.style), "aria-hidden": "true" }, ticks(held));
}

/** Draws a character on the board. `marks(name)` returns the attributes that the name has for this seat. */
function figure({ name, style, awaited, fallen, doing, harm = 0, ...shown }, marks) {
  return el(
    "li",
    { class: classes("figure", style, awaited && "awaited", fallen && "fallen"), "data-key": name, "data-name": name, "data-harm": harm, ...marks(name) },
    picture(shown.picture, "portrait"),
    // One's own row floats over the others, so it has no control to be confused with theirs.
    marks(name)["data-mine"] ? el("span", { class: "who" }, isolatedName(name)) : button({ class: "who" }, isolatedName(name)),
    doing && el("span", { class: classes("tag", awaited && "now", "doing"), "data-key": "doing" }, doing),
    shown.facts && el("span", { class: "facts", "data-key": "facts" }, facts(shown.facts)),
    shown.hand && hand(shown.hand),
  );
}

const dot = (person) => person && el("span", { class: classes("dot", person.connected && "on"), role: "img", "aria-label": person.connected ? "connected" : "away" });

/** Draws the board between fights: who is in the scene, and any open pools or results. `news` has the latest entry first. */
export function drawPresent(table, marks, news) {
  const isJustOver = news.some((entry) => entry.ends_conflict);
  const hasJustRolled = news[0]?.talk !== "throw" && news[0]?.story.some((beat) => beat.dice);
  const { present = [], pools, middle, passing, sheets } = table;
  const chip = (name) =>
    el("li", { "data-key": name }, button({ class: "present", "data-sheet": name, ...marks(name) }, picture(sheets.find((each) => each.name === name)?.picture, "portrait"), el("b", {}, isolatedName(name)), dot(playerOf(table, name))));
  return [
    present.length > 0 && el("ul", { class: "company", "data-key": "company", "aria-label": "In the scene" }, present.map(chip)),
    pools.length > 0 && el("p", { class: "pools", "data-key": "pools" }, facts(pools)),
    middle?.style === "plain" && el("div", { class: "centre", "data-key": "centre" }, el("p", { class: "plain" }, facts(middle.facts.filter((fact) => isJustOver || fact.style !== "outcome")))),
    // The roll that ends a fight, or a test, is seen to land before it goes.
    passing && hasJustRolled && el("div", { class: "passing", "data-key": passing.key }, el("p", { class: passing.style }, facts(passing.facts))),
  ];
}

export function drawBoard({ pools, gm_hint: hint, characters, middle, ...table }, marks) {
  const figures = [...table.figures];
  const sides = table.sides.map(([key, label, near, size]) => ({ key, label, near, figures: figures.splice(0, size) }));
  const own = sides.find((side) => side.figures.some(({ name }) => characters.includes(name)));
  const near = own ?? sides.find((side) => side.near);
  const side = (each) =>
    el("ul", { class: classes("side", each === near && "near", each === own && "own"), "data-key": each.key, "aria-label": each.label }, each.figures.map((one) => figure(one, marks)));
  return [
    pools.length > 0 && el("p", { class: "pools", "data-key": "pools" }, facts(pools)),
    hint && el("p", { class: "hint gm-only", id: "gm-hint" }, hint),
    sides.map(side),
    el("div", { class: "centre", "data-key": "centre" }, middle && el("p", { class: middle.style, "data-key": middle.key ?? "" }, facts(middle.facts))),
  ];
}

export const sheetAddress = (name) => `/t/${tableId}/sheet?of=${encodeURIComponent(name)}`;
const editLink = (name, ...words) => el("a", { class: "edit", href: sheetAddress(name) }, words);

function stat({ kind, label, note, ...shown }) {
  const value = kind === "meter" ? boxes(shown) : kind === "dice" ? dice(shown.faces, shown.sides) : String(shown.value);
  return el("div", {}, el("dt", {}, label, note && [" ", el("small", {}, note)]), el("dd", {}, value));
}

function item({ name, value = "", state, tag }) {
  const said = state && screenReaderText(` (${state})`);
  return el("li", { class: state }, isolatedName(name), value !== "" && [" ", el("b", {}, String(value))], tag && [" ", el("span", { class: "tag bad" }, tag)], said);
}

/** Draws a sheet. At the table it has more: `attributes`, an `edit` link, its `player`, and a `footer`. */
export function drawSheet({ name, style, fallen, tags, stats, lists = [], ledger, veiled, notes, ...shown }, { attributes, edit, player, footer } = {}) {
  return el(
    "article",
    { class: classes("sheet", style, fallen && "fallen"), ...attributes },
    el("header", {}, picture(shown.picture, "portrait"), el("h3", {}, isolatedName(name)), " ", facts(tags), edit),
    player,
    veiled && el("p", { class: "hint" }, "The GM keeps this sheet veiled."),
    stats && el("dl", { class: "stats" }, stats.map(stat)),
    lists.map((list) => el("ul", { class: list.style ?? "traits", "aria-label": list.label }, list.items.map(item))),
    ledger && el("dl", { class: "ledger" }, ledger.map(stat)),
    notes && el("p", { class: "notes prose" }, isolatedName(notes)),
    footer,
  );
}

function sheetAtTable(sheet, table, marks) {
  const { name } = sheet;
  const [person, isGm] = [playerOf(table, name), table.role === "gm"];
  const secret = table.secrets?.find(([whose]) => whose === name)?.[1];
  const isDraft = table.cast.some((each) => each.name === name && each.draft);
  return drawSheet(sheet, {
    attributes: { "data-key": name, "data-name": name, tabindex: -1, ...marks(name) },
    edit: (isGm || marks(name)["data-mine"]) && editLink(name, "Edit", screenReaderText(` ${name}`)),
    player: person && person.name !== name && el("p", { class: "hint player" }, dot(person), "Played by ", isolatedName(person.name)),
    footer: [
      secret && el("details", { class: "secret" }, el("summary", {}, "Secret"), el("p", { class: "prose" }, isolatedName(secret))),
      isGm && isDraft && button({ class: "primary", "data-line": `GM: admit ${spell(name)}` }, "Accept", screenReaderText(` ${name}`)),
    ],
  });
}

function people({ people: all }) {
  const person = (each) => el("li", {}, dot(each), isolatedName(each.name), each.role === "gm" && each.name !== "GM" && " (GM)");
  return el("ul", { class: "people", "data-key": "people", "aria-label": "At the table" }, all.map(person));
}

export function drawCast(table, marks) {
  const { sheets, order, voices } = table;
  const some = (offstage) => sheets.filter((each) => Boolean(each.offstage) === offstage).map((each) => sheetAtTable(each, table, marks));
  const wings = some(true);
  return [
    people(table),
    order.length > 0 && el("ol", { class: "order", "aria-label": "The order of turns" }, order.map((name) => el("li", {}, isolatedName(name)))),
    el("div", { class: "sheets", "data-key": "sheets" }, some(false)),
    wings.length > 0 && el("details", { id: "wings", class: "gm-only" }, el("summary", {}, "Foes in the wings"), el("div", { class: "sheets" }, wings)),
    voices?.map((name) => el("p", {}, editLink(name, `Edit ${name}`))),
  ];
}
