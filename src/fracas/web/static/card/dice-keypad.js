// Keys for the faces of real dice. A phone's numeric keypad has no space, so `7 12` cannot be typed on it.

import { button, el } from "../common/dom.js";

export const FATE = 0; // in place of a number of sides, as in `engine/model/dice.py`
const MOST_KEYS = 20; // a die with more sides is keyed in digit by digit
const ERASE = "erase";

const numbers = (count, first) => Array.from({ length: count }, (_, place) => String(first + place));

/** Returns each key's label, with the text that the key adds. */
function keysFor(sides) {
  if (sides === FATE) return [["−", "-1 "], ["0", "0 "], ["+", "1 "]];
  if (sides <= MOST_KEYS) return numbers(sides, 1).map((face) => [face, `${face} `]);
  return [...numbers(10, 0).map((digit) => [digit, digit]), ["Next", " "]];
}

/** Draws the keys for a die of `sides`. When no die is wanted they stay in place, and only erasing works. */
export function diceKeypad(sides, isWanted) {
  const keys = sides === undefined ? [] : keysFor(sides);
  return el(
    "div",
    { class: `face-keys of-${keys.length}`, "data-key": "face-keys", role: "group", "aria-label": "Faces" },
    keys.map(([label, text]) => button({ "data-key": label, "data-face": text, disabled: !isWanted }, label)),
    button({ "data-key": ERASE, "data-face": ERASE, "aria-label": "Erase the last face" }, "⌫"),
  );
}

/** Returns the text of the faces after a tap on `key`. */
export function withKey(faces, key) {
  if (key === ERASE) return faces.replace(/\S+\s*$/, "");
  const isWholeFace = /\S $/.test(key);
  return isWholeFace ? `${faces.trim()} ${key}`.trimStart() : faces + key;
}
