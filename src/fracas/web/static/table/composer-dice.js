// Lets the composer take real dice. It shows the keys for a throw's next die, and writes the throw's `rolled` part.

import { FATE, diceKeypad, withKey } from "../card/dice-keypad.js";

const PARTS = /^(.*?)(?:\s+rolled\b ?(.*?))?( ?(?:--|—).*)?$/is;
const HANDFUL = /(?<![a-z])(\d*) ?d ?(\d+|%|f)(!?)/gi;

function partsOf(text) {
  const [, dice, faces = "", story = ""] = PARTS.exec(text);
  return { dice, faces, story };
}

const textOf = ({ dice, faces, story }) => (faces ? `${dice.trimEnd()} rolled ${faces}` : dice) + story;

export const withoutFaces = (text) => textOf({ ...partsOf(text), faces: "" });

export function withThrowKey(text, key) {
  const parts = partsOf(text);
  return textOf({ ...parts, faces: withKey(parts.faces, key) });
}

/** Draws the keys for the next die. It reads the throw only loosely, since the server checks it in full. */
export function throwKeys(text) {
  const { dice, faces } = partsOf(text);
  const given = faces.match(/\S+(?=\s)/g) ?? []; // one with no space after it may have more digits to come
  let sides;
  for (const [, count, die, explodes] of dice.split("#")[0].matchAll(HANDFUL)) {
    sides = { "%": 100, f: FATE }[die.toLowerCase()] ?? Number(die);
    for (let left = Number(count || 1); left > 0; left--) {
      if (!given.length) return diceKeypad(sides, true);
      if (Number(given.shift()) === sides && explodes) left++;
    }
  }
  return sides !== undefined && diceKeypad(sides, false);
}
