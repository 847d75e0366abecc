// Draws the GM's tools from the data in `live/gm_parts.py`. `gm-actions.js` handles their buttons.

import { $, button, el, screenReaderText } from "../common/dom.js";
import { tableId } from "../common/requests.js";
import { picture, isolatedName } from "../table/board.js";
import { redraw } from "../common/morph.js";
import { isBetweenFights, playersOf } from "../table/seat.js";

const link = (path, attributes, ...words) => el("a", { href: `/t/${tableId}${path}`, ...attributes }, words);
const named = (name) => screenReaderText(` ${name}`);
const missing = (scene) => scene?.missing && el("small", { class: "missing" }, scene.missing.join(" "));
const redoButton = (count) => count > 0 && button({ class: "put-back", "data-key": "redo" }, count > 1 ? `Redo ${count} moves` : "Redo");

function running(scene, isFighting) {
  const interrupts = isFighting && !scene.continues && "Start a new scene, while a conflict is running?";
  const ask = scene.missing ? `${scene.missing[0]} Start the scene all the same?` : scene.played ? "Play this scene again?" : interrupts;
  return { "data-run": scene.id, "data-ask": ask };
}

function prepared(scene, isNext, isFighting) {
  const summary = el("summary", {}, isolatedName(scene.title), " ", scene.played && el("span", { class: "tag" }, "played"), missing(scene));
  const text = scene.text && el("blockquote", {}, scene.text);
  const edit = link(`/scene?key=${scene.id}`, {}, "Edit", named(scene.title));
  return el(
    "li",
    { class: scene.played ? "prepared played" : "prepared", "data-key": scene.id },
    el("details", {}, summary, picture(scene.picture, "picture"), text, el("p", { class: "hint weighed", role: "status" }), edit),
    button({ class: isNext && "primary", ...running(scene, isFighting) }, "Start", named(scene.title)),
  );
}

function scenes({ scenes: every, scrapped, is_fighting: isFighting }, next) {
  const none = el("li", { class: "hint" }, "Write a scene ahead, with its fight, and start it here with a tap.");
  const links = scrapped.map(([id, title]) => link(`/scene?key=${id}`, { class: "button" }, isolatedName(title)));
  return [
    el("ul", { class: "plain" }, every.length ? every.map((scene) => prepared(scene, scene === next, isFighting)) : none),
    links.length > 0 && el("details", { class: "discarded" }, el("summary", { class: "hint" }, `Scrapped scenes (${links.length})`), el("p", { class: "row" }, links)),
  ];
}

/** Draws the GM's suggested next steps: accept drafts, redo an undone move, or start the next scene. */
function prompter(table, next) {
  const upcoming = isBetweenFights(table) && !table.is_due && next;
  const drafts = isBetweenFights(table) ? table.cast.filter((each) => each.draft) : [];
  const isFirst = !table.scenes.some((scene) => scene.played);
  return [
    upcoming && isFirst && table.first_page && button({ "data-page": table.first_page[0] }, "Read “", isolatedName(table.first_page[1]), "”"),
    drafts.length > 0 && button({ "data-sheet": drafts[0].name }, drafts.length > 1 ? `${drafts.length} drafts to accept` : ["Look at ", isolatedName(drafts[0].name), "’s draft"]),
    upcoming && button({ "data-key": upcoming.id, ...running(upcoming, false) }, isFirst ? "First scene: " : "Next scene: ", isolatedName(upcoming.title)),
    redoButton(table.redo),
    missing(upcoming),
  ];
}

function foe({ name, unseen, extra }) {
  const [action, label] = unseen === "hidden" ? ["reveal", "Reveal"] : ["hide", "Hide"];
  const tag = unseen && el("span", { class: "tag unseen" }, unseen === "hidden" ? "hidden" : "sheet veiled");
  return el(
    "li",
    { class: "row", "data-key": name, hidden: Boolean(extra) && unseen !== "hidden" },
    el("span", { class: "grow" }, el("b", {}, isolatedName(name)), " ", tag),
    " ",
    button({ "data-key": action, "data-hiding": action }, label, named(name)),
  );
}

function unseen(table) {
  const [foes, players] = [table.cast.filter((each) => each.npc), playersOf(table)];
  const seeAs = (viewingAs, name) => link(`?as=${encodeURIComponent(viewingAs)}`, { class: "button" }, isolatedName(name));
  const links = [...players.map((name) => seeAs(`player:${name}`, name)), seeAs("spectator", "A spectator")];
  return [el("ul", { class: "plain" }, foes.map(foe)), el("nav", { class: "row view-as-links", "aria-label": "See the table as" }, el("span", { class: "label" }, "See the table as"), links)];
}

/** Draws the GM's tools, and returns whether the list of scenes was redrawn. */
export function showTools(table, hasChanged) {
  const next = table.scenes.find((scene) => !scene.played);
  const hasNewScenes = hasChanged("scenes", "scrapped", "is_fighting");
  if (hasNewScenes) redraw($("scenes"), scenes(table, next));
  if (hasChanged("cast")) redraw($("unseen"), unseen(table));
  $("episode").querySelector("button").textContent = table.next_episode > 1 ? `Begin Episode ${table.next_episode}` : "Name Episode 1";
  redraw($("prompter"), prompter(table, next));
  redraw($("redo"), redoButton(table.redo));
  return hasNewScenes;
}
