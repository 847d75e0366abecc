// The one box for speaking, whispering, chat, throws and moves in notation. What is typed outlives the tab.

import { $, button, el } from "../common/dom.js";
import { seatStorage } from "../common/storage.js";
import { onOutcome, send, sendFields } from "../common/outbox.js";
import { address, fetchJson, spell } from "../common/requests.js";
import { isolatedName } from "./board.js";
import { redraw } from "../common/morph.js";
import { throwKeys, withThrowKey, withoutFaces } from "./composer-dice.js";
import { playersOf, speakersOf } from "./seat.js";

const SENDER = "composer";
const SLASH = /^\s*\//;
// As people type to a dice bot, or in a chat.
const ROLL = /^!?(?:r|roll) +(\d*d[\df%].*)/i;
const BARE_DICE = /^(?:!(?:r|roll) +(\d*d[\df%].*)|(\d*d(?:\d+|f|%)[-+!dfkhl\d ]*))$/i;
const EMOTE = /^me +(.+)/is;

// Words go with you from one way of speaking to another. Dice and notation each keep their own.
const WAYS = {
  say: { keeps: "words", label: "What to say", hint: (who) => (who === "GM" ? "Narrate" : `Speak or act as ${who}`) },
  whisper: { keeps: "words", label: "What to whisper", hint: (who, hearers) => (hearers.length ? `To ${hearers.join(", ")} only` : "Tick who hears") },
  chat: { keeps: "words", label: "What to say as yourself", hint: () => "Out of character" },
  throw: { keeps: "dice", label: "Which dice", hint: () => "2d6+1, 2d20kh1, 4dF" },
  command: { keeps: "line", label: "A move, in notation", hint: () => "Who: verb … -- narration" },
};

const [form, box] = [$("composer"), $("talk-text")];
const kept = seatStorage(SENDER);
const stored = () => ({ way: "say", who: "", hearers: [], words: "", dice: "", line: "", ...kept.read({}) });
let held = stored();
let [speakers, players] = [[], []];

const speaker = () => (speakers.includes(held.who) ? held.who : speakers[0]);
const refuse = (words) => (form.querySelector(".refusal").textContent = words ?? "");

function draw() {
  const { keeps, label, hint } = WAYS[held.way];
  form.dataset.way = form.elements.way.value = held.way;
  for (const extra of form.querySelectorAll("[data-way]")) extra.hidden = extra.dataset.way !== held.way;
  if (box.value !== held[keeps]) box.value = held[keeps];
  Object.assign(box, { placeholder: hint(speaker(), held.hearers), spellcheck: keeps === "words", autocapitalize: keeps === "words" ? "sentences" : "off" });
  box.setAttribute("aria-label", label);
  $("speaker").value = speaker();
  $("speaker").hidden = speakers.length < 2 || ["chat", "command"].includes(held.way);
  const tick = (name) => el("input", { type: "checkbox", name: "hearers", value: name, checked: held.hearers.includes(name) });
  const others = [...(speakers.includes("GM") ? [] : ["GM"]), ...players].filter((name) => name !== speaker());
  redraw($("hearers"), others.map((name) => el("label", { class: "pick", "data-key": name }, tick(name), el("span", {}, isolatedName(name)))));
  form.elements.private.checked = Boolean(held.private);
  form.elements.real.checked = Boolean(held.real);
  redraw($("throw-keys"), held.real && !$("real-throw").hidden && throwKeys(held.dice));
  form.elements.folded.checked = Boolean(held.folded);
  $("log").classList.toggle("chat-folded", Boolean(held.folded));
}

function change(changes) {
  kept.write((held = { ...held, ...changes }));
  draw();
}

export function updateComposer(table) {
  [speakers, players] = [speakersOf(table), playersOf(table)];
  // To speak aloud is to come out of hiding.
  const isHidden = (name) => table.cast.some((each) => each.name === name && each.unseen === "hidden");
  redraw($("speaker"), speakers.map((name) => el("option", { value: name, "data-key": name }, name, isHidden(name) && " (reveals them)")));
  form.hidden = !speakers.length;
  $("real-throw").hidden = !table.real_dice;
  const gone = held.hearers.filter((name) => name !== "GM" && !players.includes(name));
  if (gone.length && held.way === "whisper") refuse(`${gone.join(", ")} can no longer hear it.`);
  if (gone.length) change({ hearers: held.hearers.filter((name) => !gone.includes(name)) });
  else draw();
}

/** As a scene begins the GM is the narrator again, unless they are in mid-sentence. A whisper lasts until an episode begins. */
export function resetVoice(isEpisode) {
  if (!speakers.includes("GM") || held.words) return;
  if (held.who) change({ who: "" });
  if (isEpisode && held.way === "whisper") change({ way: "say", hearers: [] });
}

export const isComposing = () => document.activeElement === box && Boolean(box.value);

export async function suggest() {
  if (held.way !== "command") return;
  const typed = held.line;
  const body = new URLSearchParams({ typed: typed.slice(0, 300) });
  const lines = (await fetchJson(address("complete"), { method: "POST", body })).reply ?? [];
  if (typed === held.line) $("completions").replaceChildren(...lines.map((line) => button({ "data-fill": `${line} ` }, line)));
}

function submit() {
  const [who, text, { keeps }] = [speaker(), box.value, WAYS[held.way]];
  if (!text.trim()) return;
  const isCommand = held.way === "command";
  const dice = held.way !== "whisper" && held.way !== "throw" && (isCommand ? ROLL : BARE_DICE).exec(text.trim())?.findLast(Boolean);
  const deed = isCommand && EMOTE.exec(text.trim())?.[1];
  change({ sent: held.sent ?? { keeps, text } });
  if (dice) sendFields(SENDER, { action: "throw", who, text: dice });
  else if (deed) send(SENDER, `${spell(who)}: say -- *${deed}*`);
  else if (isCommand) send(SENDER, text);
  else if (held.way === "say") send(SENDER, `${spell(who)}: say -- ${text}`);
  else sendFields(SENDER, { action: held.way, who, text, hearers: held.hearers.filter((name) => name !== who), private: Boolean(held.private) });
}

onOutcome((sender, { reply, error, unknown }) => {
  if (sender !== SENDER) return;
  refuse(error);
  if (unknown || !held.sent) return;
  const { keeps, text } = held.sent;
  // Anything typed after it meanwhile stays, and so do dice, which are often thrown again.
  const isDone = reply && keeps !== "dice" && held[keeps].startsWith(text);
  change({ sent: null, ...(isDone && { [keeps]: held[keeps].slice(text.length) }) });
  if (reply && keeps === "dice" && held.dice === text) change({ dice: withoutFaces(text) });
  if (isDone && held.way === "command" && held.before && !held.line) change({ way: held.before, before: "" });
  suggest();
});

form.addEventListener("input", ({ target: { name, type, value, checked } }) => {
  refuse();
  const { keeps } = WAYS[held.way];
  // A line such as “/whisper GM” must never be said aloud.
  if (name === "text" && keeps === "words" && SLASH.test(value)) change({ way: "command", before: held.way, line: value.replace(SLASH, ""), words: "" });
  else if (name === "text") change({ [keeps]: value });
  else if (name === "hearers") change({ hearers: new FormData(form).getAll(name) });
  else if (name === "way") change({ way: value, before: "" });
  else change({ [name]: type === "checkbox" ? checked : value });
  suggest();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

form.addEventListener("click", ({ target }) => {
  const { fill, face } = target.closest("button")?.dataset ?? {};
  if (face) change({ dice: withThrowKey(held.dice, face) });
  if (!fill) return;
  change({ [WAYS[held.way].keeps]: fill });
  if (held.way === "command") box.focus();
  suggest();
});

// With a mouse comes a keyboard, where Shift and Enter make a new line.
box.addEventListener("keydown", (event) => {
  const isOneLine = WAYS[held.way].keeps !== "words";
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !(isOneLine || matchMedia("(pointer: fine)").matches)) return;
  event.preventDefault();
  submit();
});

kept.onChange(() => {
  held = stored();
  draw();
});
