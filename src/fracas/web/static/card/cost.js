// Fetches the preview of the selected move. A move is sent only after its cost has been on screen.

import { address, post, sentence } from "../common/requests.js";

const NARRATION_SENT = 200; // a preview needs little of it

let asked = {}; // the latest question: `{ key, seq, move, offer, answer, answered }`

const wanted = ({ count, sides, why }) => `${count} ${count === 1 ? "die" : "dice"} (d${sides || "F"}) for ${why}`;

/** Asks the server for a preview. In the result, `sides` is the size of the next die that the move needs. */
async function preview(filled) {
  const narration = [...filled.narration].slice(0, NARRATION_SENT).join("");
  const { reply, error } = await post(address("preview"), { ...filled, narration });
  if (error) return { notes: [{ text: error, warning: true }], failed: true };
  if (reply.refusal) return { notes: [{ text: sentence(reply.refusal), warning: true }] };
  const [needs, sides] = [reply.needs && wanted(reply.needs), reply.needs?.sides];
  if (filled.faces && needs) return { notes: [...reply.notes, { text: `Still to enter: ${needs}.`, isStep: true }], needs, sides };
  return { notes: reply.notes, needs, sides, isLegal: true };
}

function howManyDice({ most, options }) {
  if (most === 1) return "one die";
  return most < options.length ? `up to ${most} dice` : "the dice";
}

function nextStep(field) {
  const { widget, label, on_table: onTable } = field;
  if (widget === "dice") return `Tap ${howManyDice(field)} to put forward.`;
  return onTable ? "Tap a target." : `Still to ${widget === "name" ? "name" : "choose"}: ${label}.`;
}

function askAgain(question, onNews) {
  question.seq = null;
  onNews();
}

/** Returns what is known of the cost at entry `seq`. `onNews` is called when the server's answer arrives. */
export function costOf(draft, seq, onNews) {
  const { filled, missing } = draft.move;
  if (!filled) return { notes: missing ? [{ text: nextStep(missing), isStep: true }] : [] };
  const [offer, move] = [`${filled.who} ${filled.offer}`, JSON.stringify({ ...filled, narration: "" })];
  const key = `${draft.card.id} ${move} ${Boolean(filled.narration)}`;
  if (asked.key !== key || asked.seq !== seq) {
    // The old words stay until the new ones come, so that the card does not jump.
    const old = asked.answer;
    const meanwhile = asked.move === move ? old : asked.offer === offer && { notes: old.notes, needs: old.needs, sides: old.sides };
    const mine = (asked = { key, seq, move, offer, answer: meanwhile || { notes: [] } });
    mine.answered = preview(filled).then((answer) => {
      mine.answer = { ...answer, sides: answer.sides ?? mine.answer.sides }; // the keys outlast the last die
      if (asked !== mine) return;
      if (answer.failed) setTimeout(askAgain, 2000, mine, onNews);
      onNews();
    });
  }
  return asked.answer;
}

/** Resolves to whether the cost that is on screen is still the cost. */
export async function isCostUnchanged() {
  const shown = JSON.stringify(asked.answer.notes);
  await asked.answered;
  return Boolean(asked.answer.isLegal) && JSON.stringify(asked.answer.notes) === shown;
}
