// Right-to-left names in a sentence, each in its own <bdi>, as engine/direction.py finds them.

const LETTER = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const IN_A_NAME = String.raw`[ 0-9'’"&/\-–\u0300-\u036f\u200c-\u200f]|\.(?! )`;
const NAME = new RegExp(`(${LETTER}(?:(?:${IN_A_NAME})*${LETTER})*)`, "u");

const bdi = (textContent) => Object.assign(document.createElement("bdi"), { textContent });

// Gives nodes and strings, to append. With `whole`, the text is one name.
export function isolated(text, whole = false) {
  if (!NAME.test(text)) return [text];
  return whole ? [bdi(text)] : text.split(NAME).map((piece, place) => (place % 2 ? bdi(piece) : piece));
}
