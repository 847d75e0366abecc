// Draws an entry of the story, from `view/story.py`.

import { button, el, quietly } from "../elements.js";
import { address } from "../server.js";
import { dice, whole } from "./board.js";

function told({ story, narration, speaker }) {
  if (!story.length) return narration && el("blockquote", {}, el("b", {}, whole(speaker), ":"), " ", whole(narration));
  const lead = story.find((beat) => beat.heading) ?? story[0];
  return story.map((beat) => [
    el("p", { class: beat.heading && "heading" }, beat.text, beat.dice && [" ", dice(beat.dice, beat.sides)]),
    " ",
    beat === lead && narration && [el("blockquote", {}, whole(narration)), " "],
  ]);
}

function meta({ seq, at, kind, speaker, audience, told_less: toldLess, undone, remarks = [], ends_conflict: endsConflict, stands }) {
  const unseen = audience || (toldLess && "players are told less");
  const marks = [
    el("span", {}, String(seq)),
    at && el("time", { "data-at": at }),
    unseen && el("span", { class: "tag unseen" }, unseen),
    undone && el("span", {}, "undone"),
    ...remarks.map((remark) => el("span", {}, remark)),
    endsConflict && el("a", { class: "look-back", href: address(`review/${seq}`) }, "Review the conflict"),
    kind === "chat" && button({ class: "unsay", "data-by": speaker }, "Remove", quietly(` line ${seq}`)),
    stands && button({ class: "rewind gm-only" }, "Rewind", quietly(` to before move ${seq}`)),
  ];
  return el("p", { class: "meta" }, marks.map((mark) => mark && [mark, " "]));
}

/** One with nothing to show keeps its place, since the story is counted by its entries. */
export function drawEntry(entry) {
  const isShown = Boolean(entry.story.length || entry.narration);
  const isPrivate = entry.audience && ["move", "paper"].includes(entry.kind);
  const kinds = [entry.kind, entry.undone && "undone", isPrivate && "private", entry.by_gm && "by-gm", entry.story.some((beat) => beat.episode) && "episode"];
  return el("li", { class: kinds.filter(Boolean).join(" "), "data-seq": entry.seq, hidden: !isShown }, el("div", { class: "told" }, told(entry)), isShown && meta(entry));
}
