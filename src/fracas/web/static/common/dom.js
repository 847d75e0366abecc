// Helpers that build DOM elements. People's words are only ever inserted as text.

import { isolated } from "./right-to-left.js";

export const $ = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  const shown = children.flat(Infinity).filter(Boolean);
  element.append(...shown.flatMap((child) => (typeof child === "string" ? isolated(child) : child)));
  return element;
}

export const button = (attributes, ...label) => el("button", { type: "button", ...attributes }, label);

/** Shows a dialog over the page. Once it is closed it is removed, and this resolves to its `returnValue`. */
export async function showDialog(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resume) => dialog.addEventListener("close", resume));
  dialog.remove();
  return dialog.returnValue;
}

/** Returns text that only a screen reader shows. */
export const screenReaderText = (words) => words && el("span", { class: "sr" }, words);

/** Returns an element's text, with each die read as its face. */
export function wordsOf(element) {
  const copy = element.cloneNode(true);
  for (const die of copy.querySelectorAll(".die")) die.textContent = ` ${die.getAttribute("aria-label")} `;
  return copy.textContent.replace(/\s+/g, " ").trim();
}
