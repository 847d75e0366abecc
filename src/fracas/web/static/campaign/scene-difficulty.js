// How hard a prepared scene's fight is.

import { address } from "../common/requests.js";

const asking = new WeakMap();

/** Say it in `output`, for a saved scene's `key` or for a `form` as it stands. */
export async function showDifficulty(output, { key = "", form }) {
  asking.get(output)?.abort();
  const mine = new AbortController();
  asking.set(output, mine);
  output.textContent = "Weighing the danger…";
  const body = new URLSearchParams(form && new FormData(form));
  const response = await fetch(address("scene/danger", { key }), { method: "POST", body, signal: mine.signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (mine.signal.aborted) return;
  output.textContent = response?.ok && reply ? reply.join(" ") : (reply?.error.message ?? "The lab cannot be reached.");
}
