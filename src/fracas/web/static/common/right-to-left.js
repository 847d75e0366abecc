// Wraps each right-to-left name in a sentence in its own <bdi>. It finds the same names as the engine does.

const LETTER = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const IN_A_NAME = String.raw`[ 0-9'’"&/\-–\u0300-\u036f\u200c-\u200f]|\.(?! )`;
const RIGHT_TO_LEFT = new RegExp(LETTER, "u");
// Somebody's words in a sentence of ours: a quotation, a value that is set, or a name.
const THEIRS = new RegExp(`(“)([^“”]+)(”)|( to: )([^]+)|(${LETTER}(?:(?:${IN_A_NAME})*${LETTER})*)`, "u");

const bdi = (textContent) => Object.assign(document.createElement("bdi"), { textContent });

// Returns nodes and strings to append. With `whole`, the text is treated as one name.
export function isolated(text, whole = false) {
  if (!RIGHT_TO_LEFT.test(text)) return [text];
  const pieces = whole ? [text] : text.split(THEIRS).filter(Boolean);
  return pieces.map((piece) => (RIGHT_TO_LEFT.test(piece) ? bdi(piece) : piece));
}
