// Moves on their way. Each keeps its request id, even through a reload, and is sent again until
// its outcome is known. So it is played once, however many replies are lost.

import { keeper } from "./keeper.js";
import { address, post } from "./server.js";

const LONGEST_WAIT = 5000;

const kept = keeper("sessionStorage", "outbox");
const outbox = kept.read({}); // by sender: a card, or one of the page's other controls
const listeners = [];

export const isSending = (sender) => sender in outbox;

/** Hears `(sender, { reply, error, code, unknown, line, fields })`. While `unknown`, more is to come. */
export const onOutcome = (listener) => listeners.push(listener);

export const send = (sender, line, promptId) => queue(sender, { line, prompt_id: promptId });

/** A form's fields, from which the server builds the move. */
export const sendFields = (sender, fields) => queue(sender, fields);

/** A sender has one move on its way at a time. */
function queue(sender, move) {
  if (isSending(sender)) return;
  // Plain HTTP has no crypto.randomUUID.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  outbox[sender] = { ...move, request_id: id };
  kept.write(outbox);
  deliver(sender);
}

async function deliver(sender, wait = 500) {
  const fields = outbox[sender];
  const outcome = await post(fields.action ? address("do") : "moves", fields);
  if (outcome.unknown) {
    outcome.error += " Your move is kept, and will be made once, as soon as it can be.";
    setTimeout(deliver, wait, sender, Math.min(2 * wait, LONGEST_WAIT));
  } else {
    delete outbox[sender];
    kept.write(outbox);
  }
  for (const listener of listeners) listener(sender, { ...outcome, line: fields.line, fields });
  if (outcome.reply) document.dispatchEvent(new Event("moved"));
}

export const resumeSending = () => Object.keys(outbox).forEach((sender) => deliver(sender));
