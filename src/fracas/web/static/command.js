// The command box: move notation, with completion.

import { clearDraft } from "./drafts.js";
import { send, tableId } from "./server.js";

const form = document.getElementById("command");
const input = document.getElementById("command-text");

async function suggest() {
  const typed = input.value;
  const response = await fetch(`/t/${tableId}/complete`, {
    method: "POST",
    body: new URLSearchParams({ typed: typed.slice(0, 300) }),
  }).catch(() => null);
  const lines = response?.ok ? await response.json() : [];
  if (typed !== input.value) return;
  const buttons = lines.map((line) => Object.assign(document.createElement("button"), { type: "button", textContent: line }));
  form.querySelector(".completions").replaceChildren(...buttons);
}

form?.addEventListener("input", suggest);
input?.addEventListener("focus", suggest);

form?.querySelector(".completions").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  input.value = `${target.textContent} `;
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = input.value;
  if (!line.trim()) return;
  const { error } = await send(line);
  form.querySelector(".refusal").textContent = error ?? "";
  if (!error) clearDraft(input.id, line);
  suggest();
});
