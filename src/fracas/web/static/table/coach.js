// Draws the coach, which shows a lesson's or a quest's guidance and the buttons that lead on.

import { $, el } from "../common/dom.js";
import { redraw } from "../common/morph.js";

function way({ label, address, posts }, place) {
  const look = place ? "" : "primary";
  if (!posts) return el("a", { class: `button ${look}`, href: address }, label);
  // Its request id, so that a double tap acts once. Plain HTTP has no crypto.randomUUID.
  const nonce = el("input", { type: "hidden", name: "nonce", value: crypto.getRandomValues(new Uint32Array(8)).join("-") });
  return el("form", { method: "post", action: address }, nonce, el("button", { class: look }, label));
}

export function showCoach(coach) {
  if (!coach) return redraw($("coach"));
  const { stage, label, heading, text, buttons } = coach;
  const words = el("div", { class: "words", role: "status" }, el("h2", {}, label && [el("small", {}, label), " "], heading), text && el("p", {}, text));
  redraw($("coach"), el("div", { class: `coach ${stage}` }, words, buttons.map(way)));
}
