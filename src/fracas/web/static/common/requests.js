// Talking to this table's server.

export const tableId = location.pathname.split("/")[2];
export const guise = document.getElementById("table")?.dataset.guise;

const UNREACHED = "The table cannot be reached.";

/** An address under this table's page, as seen through the same eyes as the page. */
export function address(path, query = {}) {
  const search = String(new URLSearchParams({ ...query, ...(guise && { as: guise }) }));
  return `/t/${tableId}/${path}${search && `?${search}`}`;
}

/** Resolves to `{ reply }`, or to `{ error }` with a sentence; `unknown` if it may have been done. */
export async function post(action, body) {
  try {
    const response = await fetch(action.startsWith("/") ? action : `/api/tables/${tableId}/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Prefer: "return=minimal" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(20000),
    });
    const reply = await response.json();
    if (response.ok) return { reply };
    return { error: sentence(reply.error), code: reply.error.code, unknown: response.status >= 502 };
  } catch {
    return { error: UNREACHED, unknown: true };
  }
}

export const sentence = ({ message, rule }) => (rule ? `${message} (${rule})` : message);

/** A name as the notation writes it. */
export const spell = (text) => (/^[\p{L}\p{N}]+$/u.test(text) ? text : JSON.stringify(text));
