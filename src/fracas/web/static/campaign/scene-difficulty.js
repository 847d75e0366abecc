// Asks the server how hard a prepared scene's fight is.

import { address, askLab } from "../common/requests.js";

const asking = new WeakMap();

/** Writes the answer in `output`. Give it the `key` of a saved scene, or a `form` that is being filled in. */
export async function showDifficulty(output, { key = "", form }) {
  asking.get(output)?.abort();
  const mine = new AbortController();
  asking.set(output, mine);
  output.textContent = "Weighing the danger…";
  const body = new URLSearchParams(form && new FormData(form));
  const answer = await askLab(address("scene/danger", { key }), { body, signal: mine.signal });
  if (!mine.signal.aborted) output.textContent = answer;
}
