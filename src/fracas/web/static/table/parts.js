// Showing the parts of a page that the server has drawn afresh.

import { $ } from "../elements.js";
import { morph, parse } from "./morph.js";

const SHAKE = [0, -6, 5, -3, 0].map((shift) => ({ translate: `${shift}px`, filter: shift ? "drop-shadow(0 0 6px #e5322d)" : "none" }));

const harms = () => new Map([...document.querySelectorAll(".figure[data-harm]")].map((figure) => [figure, Number(figure.dataset.harm)]));

export function showParts(parts) {
  const before = harms();
  for (const [id, html] of Object.entries(parts)) if ($(id)) morph($(id), parse(html));
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [figure, harm] of harms()) if (harm > before.get(figure)) figure.animate(SHAKE, 450);
}

/** Mark this seat's own, and bring their side below. */
export function markMine(characters) {
  const isMine = (element) => characters.includes(element.dataset.who);
  for (const each of document.querySelectorAll(".figure, .sheet")) each.toggleAttribute("data-js-mine", isMine(each));
  const own = document.querySelector(".figure[data-js-mine]")?.closest(".side:not(.aside)") ?? document.querySelector(".side.near");
  for (const side of document.querySelectorAll(".side")) side.toggleAttribute("data-js-near", side === own);
}
