// What the lab has to say on a card: a hint when asked, and how dangerous the GM's next fight is.

import { tableId } from "./server.js";

const asking = new WeakMap();

async function ask(form, what, fields, meanwhile) {
  const place = form.querySelector(".advice");
  const mine = {};
  asking.set(form, mine);
  place.textContent = meanwhile;
  await new Promise((resume) => setTimeout(resume, 300)); // for the taps to finish
  if (asking.get(form) !== mine) return;
  const response = await fetch(`/t/${tableId}/${what}`, { method: "POST", body: new URLSearchParams(fields) }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (asking.get(form) !== mine) return;
  place.textContent = response?.ok ? reply.join(" ") : (reply?.error.message ?? "The lab cannot be reached.");
}

export const showDanger = (form, line) => ask(form, "danger", { line }, "Weighing the danger…");

export function clearAdvice(form) {
  asking.delete(form);
  form.querySelector(".advice").textContent = "";
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-hint]")) ask(target.form, "hint", { who: target.dataset.hint }, "Thinking…");
});
