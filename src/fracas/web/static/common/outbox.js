// Sends moves to the server. Each keeps its request id, even if the tab is closed, and is sent again until
// its outcome is known. So it is played once, however many replies are lost.

import { seatStorage } from "./storage.js";
import { address, post } from "./requests.js";

const LONGEST_WAIT = 5000;

const kept = seatStorage("outbox"); // by sender: a card, or one of the page's other controls
const sending = new Set(); // the senders whose move this tab is delivering
const listeners = [];

export const isSending = (sender) => sending.has(sender);

/** Adds a listener for `(sender, { reply, error, code, unknown, line, fields })`. If `unknown`, a retry follows. */
export const onOutcome = (listener) => listeners.push(listener);

/** Sends a move in notation. */
export const send = (sender, line, promptId) => queue(sender, "moves", { line, prompt_id: promptId });

/** Sends a card's picks, by their ids. */
export const sendCard = (sender, card, promptId) => queue(sender, address("moves"), { ...card, prompt_id: promptId });

/** Sends a form's fields, from which the server builds the move. */
export const sendFields = (sender, fields) => queue(sender, address("do"), fields);

/** A sender has one move on its way at a time, even if it is another tab that sent it. */
function queue(sender, to, move) {
  // Plain HTTP has no crypto.randomUUID.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  if (!isSending(sender)) kept.write({ [sender]: { to, fields: { ...move, request_id: id } }, ...kept.read({}) });
  resumeSending();
}

export function resumeSending() {
  for (const [sender, parcel] of Object.entries(kept.read({}))) {
    if (!isSending(sender)) deliver(sender, parcel);
  }
}

async function deliver(sender, { to, fields }, wait = 500) {
  sending.add(sender);
  const outcome = await post(to, fields);
  if (outcome.unknown) {
    outcome.error += " Your move is kept, and will be made once, as soon as it can be.";
    setTimeout(deliver, wait, sender, { to, fields }, Math.min(2 * wait, LONGEST_WAIT));
  } else {
    sending.delete(sender);
    const waiting = Object.entries(kept.read({})).filter(([, each]) => each.fields.request_id !== fields.request_id);
    kept.write(waiting.length ? Object.fromEntries(waiting) : null);
  }
  for (const listener of listeners) listener(sender, { ...outcome, line: fields.line, fields });
  if (outcome.reply) document.dispatchEvent(new Event("moved"));
}
