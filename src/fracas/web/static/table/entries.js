// Draws an entry of the story, from `view/story.py`. What people wrote is large, and what Fracas counted is small.

import { button, el, screenReaderText } from "../common/dom.js";
import { address } from "../common/requests.js";
import { dice, isolatedName } from "./board.js";
import { isAuthor, personOf } from "./seat.js";

const DEED = /^\*([^*]+)\*$/; // as in `table/recap.py`

/** Draws someone's words. The GM's have no name on them, since the GM is the narrator. */
export function speech(speaker, words, aside) {
  const name = (speaker !== "GM" || aside) && [el("b", {}, isolatedName(speaker), aside && el("small", {}, " ", aside)), " "];
  const deed = DEED.exec(words)?.[1];
  return el("blockquote", {}, name, el(deed ? "i" : "span", { class: "words" }, isolatedName(deed ?? words)));
}

function sentence({ text, heading, dice: faces, sides, speaker, words }) {
  if (words) return speech(speaker || "GM", words);
  return el("p", { class: heading && "heading" }, text, faces && [" ", dice(faces, sides)]);
}

function told({ story, narration, speaker, talk, to }, table) {
  if (talk === "chat") return narration && speech(personOf(table, speaker), narration);
  if (talk === "whisper") return narration && speech(speaker, narration, `whispered to ${to}`);
  const parts = story.map(sentence);
  // The words come before what came of them, but under any heading that they open.
  if (narration) parts.splice(story.findIndex((beat) => beat.heading) + 1, 0, speech(speaker, narration));
  return parts.map((part) => [part, " "]);
}

/** Draws the notes under an entry, such as who can see it and whether it was undone. */
function remarks({ seq, audience, talk, undone, remarks: others = [], ends_conflict: endsConflict }) {
  const marks = [
    audience && talk !== "whisper" && el("span", { class: "tag unseen" }, audience),
    undone && el("span", {}, "undone"),
    ...others.map((remark) => el("span", {}, remark)),
    endsConflict && el("a", { class: "look-back", href: address(`review/${seq}`) }, "Review the conflict"),
  ].filter(Boolean);
  return marks.length > 0 && el("p", { class: "meta" }, marks.map((mark) => [mark, " "]));
}

/** Draws an entry's number, time and buttons, which show when the entry is tapped. */
function handles(entry, table) {
  const { seq, at, stands, told_less: toldLess } = entry;
  const marks = [
    toldLess && el("span", { class: "tag unseen" }, "players are told less"),
    el("span", {}, String(seq)),
    at && el("time", { "data-at": at }),
    isAuthor(table, entry) && button({ class: "mend" }, "Mend", screenReaderText(` line ${seq}`)),
    stands && button({ class: "rewind gm-only" }, "Rewind", screenReaderText(` to before move ${seq}`)),
  ];
  return el("p", { class: "meta handles" }, marks.map((mark) => mark && [mark, " "]));
}

/** Draws an entry. An empty one is hidden but still added, since other scripts count the entries. */
export function drawEntry(entry, table) {
  const isStruck = entry.struck && isAuthor(table, entry);
  const isShown = Boolean(entry.story.length || entry.narration || isStruck);
  const isPrivate = entry.audience && ["move", "paper"].includes(entry.kind);
  const kinds = [entry.kind, entry.undone && "undone", isPrivate && "private", entry.by_gm && "by-gm", entry.ends_conflict && "result", entry.story.some((beat) => beat.episode) && "episode"];
  const attributes = { class: kinds.filter(Boolean).join(" "), "data-seq": entry.seq, hidden: !isShown, tabindex: -1 };
  return el("li", attributes, el("div", { class: "told" }, told(entry, table), isStruck && el("p", {}, "Struck.")), isShown && [remarks(entry), handles(entry, table)]);
}
