// Helpers for requests to the server about this table.

export const tableId = location.pathname.split("/")[2];
export const viewingAs = document.getElementById("table")?.dataset.viewingAs;

const UNREACHED = "The table cannot be reached.";

/** Returns a URL under this table's page, or under another `root`. If the page is viewed as another seat, so is the URL. */
export function address(path, query = {}, root = "/t") {
  const search = String(new URLSearchParams({ ...query, ...(viewingAs && { as: viewingAs }) }));
  return `${root}/${tableId}/${path}${search && `?${search}`}`;
}

/** Posts JSON. Resolves to `{ reply }` or `{ error }`, with `unknown` if the server may have acted on it. */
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

/** Resolves to `{ reply }`, or to `{ error }` with the server's message. Both are missing if it cannot be reached. */
export async function fetchJson(url, options) {
  const response = await fetch(url, options).catch(() => null);
  const body = await response?.json().catch(() => null);
  return response?.ok ? { reply: body } : { error: body?.error?.message };
}

/** Resolves to the reply's text, or to an empty string if the request failed. */
export const fetchText = (url, options) => fetch(url, options).then((response) => (response.ok ? response.text() : "")).catch(() => "");

/** Puts a question to the lab. Resolves to the text to show, whether it is an answer or an error. */
export async function askLab(url, options) {
  const { reply, error } = await fetchJson(url, { method: "POST", ...options });
  return (reply?.sentences ?? reply)?.join(" ") ?? error ?? "The lab cannot be reached.";
}

export const sentence = ({ message, rule }) => (rule ? `${message} (${rule})` : message);

/** Returns a name as the notation writes it, in quotes if it needs them. */
export const spell = (text) => (/^[\p{L}\p{N}]+$/u.test(text) ? text : JSON.stringify(text));
