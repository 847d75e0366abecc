// A tap may put a new control under the finger, at once or when the server replies. So for a moment
// the spot is covered, and the tail of a double tap lands on the cover. Taps elsewhere go through.

import { DOUBLE_TAP_MS } from "../common/confirm.js";
import { el } from "../common/dom.js";

const cover = el("div", { id: "tap-cover" });
let tapped; // the control that was there
let timer;

function coverForAMoment() {
  clearTimeout(timer);
  timer = setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

function onClick({ target, detail, clientX, clientY }) {
  const control = target.closest("button, summary, .pick, .pick-die, .ask");
  if (!control || !detail) return; // a key has no spot
  if (control.matches("[data-face]")) return; // two dice may show one face
  tapped = control;
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(cover);
  coverForAMoment();
}

document.addEventListener("click", onClick, true);
cover.addEventListener("pointerdown", coverForAMoment);
cover.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays where the first tap put it

// A number is meant to be stepped quickly.
cover.addEventListener("click", () => tapped.matches("[data-step]") && tapped.click());
