// Talking to this table's server.

export const tableId = location.pathname.split("/")[2];

const UNREACHED = "The table cannot be reached. Nothing is lost: try again when you are back online.";

/** Resolves to `{ reply }`, or to `{ error }` with a sentence for the player. */
export async function post(action, body) {
  try {
    const response = await fetch(`/api/tables/${tableId}/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(20000),
    });
    const reply = await response.json();
    return response.ok ? { reply } : { error: sentence(reply.error) };
  } catch {
    return { error: UNREACHED };
  }
}

export const sentence = ({ message, rule }) => (rule ? `${message} (${rule})` : message);

let last = {};

/** Make a move. A double tap or a retry reuses its request id, so the move is made once. */
export async function send(line, promptId) {
  const same = last.line === line && last.promptId === promptId && Date.now() < last.until;
  // Plain HTTP has no crypto.randomUUID.
  if (!same) last = { line, promptId, id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
  const sent = Object.assign(last, { until: Infinity });
  const result = await post("moves", { line, request_id: sent.id, prompt_id: promptId });
  if (result.reply) sent.until = Date.now() + 600;
  return result;
}

// Once a move has landed, picking or typing anything makes the next one a new move.
document.addEventListener("input", () => {
  if (last.until < Infinity) last = {};
});
