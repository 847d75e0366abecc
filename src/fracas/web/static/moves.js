// Prompt cards: turning picks into a line of notation, showing its cost, and sending it.

import { isolated } from "./direction.js";
import { clearAdvice, showDanger } from "./advice.js";
import { clearDraft } from "./drafts.js";
import { post, send, sentence } from "./server.js";

const previews = new WeakMap(); // for each form, the line that it last asked about
let taps = 0;

const spell = (text) => (/^[\p{L}\p{N}]+$/u.test(text) ? text : JSON.stringify(text));

function picked(choice) {
  const inputs = [...choice.querySelectorAll("input:checked")];
  return inputs.sort((a, b) => a.dataset.jsTap - b.dataset.jsTap);
}

function currentOffer(form) {
  const label = form.querySelector("[name=offer]:checked")?.value;
  const offers = [...form.querySelectorAll(".offer")];
  return offers.find((offer) => offer.dataset.label === label) ?? offers[0];
}

/** The words for one choice, or null while it is not yet made. */
function wordsFor(choice) {
  const { join = " ", empty = "", least = 1, optional } = choice.dataset;
  const typed = choice.querySelector("[type=number], [type=text]");
  if (typed) {
    const text = typed.value.trim();
    if (!text) return optional === undefined ? null : "";
    if ("signed" in typed.dataset && text >= 0) return `+${text}`;
    return typed.type === "number" ? text : spell(text);
  }
  const values = picked(choice).map((input) => input.value);
  return values.length < least ? null : values.join(join) || empty;
}

function draft(form) {
  const offer = currentOffer(form);
  let line = offer.dataset.line;
  const choices = [...offer.querySelectorAll(".choice")];
  for (const choice of choices.sort((a, b) => a.dataset.place - b.dataset.place)) {
    const words = wordsFor(choice);
    if (words === null) return { missing: choice };
    if (words) line += ` ${choice.dataset.keyword} ${words}`;
  }
  const real = form.querySelector(".real-dice .real[open][data-js-needed] .faces");
  const faces = real?.value.trim() ?? "";
  const told = form.querySelector("textarea").value;
  if (faces) line += ` rolled ${faces}`;
  return { line, faces, told, whole: told.trim() ? `${line} -- ${told}` : line };
}

function show(form, notes, ready) {
  const cost = form.querySelector(".cost");
  const lines = notes.map(({ text, warning }) => {
    const line = Object.assign(document.createElement("p"), { className: warning ? "warning" : "" });
    line.append(...isolated(text));
    return line;
  });
  if (cost.textContent !== notes.map((note) => note.text).join("")) cost.replaceChildren(...lines);
  form.querySelector(".commit").disabled = !ready;
}

function describe(form, offer) {
  for (const each of form.querySelectorAll(".offer")) each.toggleAttribute("data-js-current", each === offer);
  for (const choice of offer.querySelectorAll("[data-ordered]")) {
    const order = picked(choice);
    for (const input of choice.querySelectorAll("input")) {
      if (input.checked) input.nextElementSibling.dataset.jsPlace = order.indexOf(input) + 1;
      else delete input.nextElementSibling.dataset.jsPlace;
    }
  }
  form.querySelector(".commit").textContent = offer.dataset.label;
  form.querySelector("textarea").placeholder = offer.dataset.asks || "Tell it (optional)";
}

async function refresh(form, force) {
  const offer = currentOffer(form);
  describe(form, offer);
  if (!form.closest("details").open) return;
  const { line, faces, told, whole, missing } = draft(form);
  const asking = { key: `${line} ${Boolean(told?.trim())}` };
  if (!missing && !force && previews.get(form)?.key === asking.key) return;
  previews.set(form, asking);
  // A hint stays while its reader picks, and goes when the question changes.
  if (form.dataset.jsAdvised !== form.dataset.prompt || form.querySelector("[data-danger]")) clearAdvice(form);
  form.dataset.jsAdvised = form.dataset.prompt;
  if (missing) {
    const what = missing.querySelector("legend").textContent;
    return show(form, [{ text: missing.matches(".dice") ? "Tap the dice to put forward." : `Still to choose: “${what}”.` }], false);
  }
  if (!force) form.querySelector(".commit").disabled = true;
  const { reply, error } = await post("preview", { line: told.length > 200 ? `${line} -- ${told.slice(0, 200)}` : whole });
  if (previews.get(form) !== asking) return;
  if (error) return show(form, [], true);
  if (reply.refusal) {
    previews.delete(form); // more typing may mend it
    return show(form, [{ text: sentence(reply.refusal), warning: true }], false);
  }
  if ("danger" in offer.dataset) showDanger(form, line);
  const { needs } = reply;
  const wanted = needs && `${needs.count} ${needs.count === 1 ? "die" : "dice"} (d${needs.sides}) for ${needs.why}`;
  if (!faces) {
    form.querySelector(".real").toggleAttribute("data-js-needed", Boolean(needs));
    form.querySelector(".needs").replaceChildren(...isolated(`Roll ${wanted}, and type the faces. Leave it empty, and the table rolls.`));
  }
  const short = faces && needs ? [{ text: `Still to type: ${wanted}.`, warning: true }] : [];
  show(form, [...reply.notes, ...short], !short.length);
}

/** Bring every card up to date, after the table has changed. */
export function refreshAll() {
  for (const form of document.querySelectorAll("form.move")) refresh(form, true);
}

function keepPicksLegal(input) {
  const choice = input.closest(".choice");
  if (!choice || !input.checked) return;
  input.dataset.jsTap = ++taps;
  // "None" has no value, and goes with no other pick.
  for (const other of picked(choice)) if (!other.value !== !input.value) other.checked = false;
  const order = picked(choice);
  if (order.length > choice.dataset.most) order[0].checked = false;
  for (const twin of input.closest("[data-apart]")?.querySelectorAll("[type=checkbox]") ?? []) {
    if (twin !== input && twin.value === input.value) twin.checked = false;
  }
}

async function commit(form) {
  const { whole, told, missing } = draft(form);
  const refusal = form.querySelector(".refusal");
  if (missing || form.hasAttribute("data-js-busy")) return;
  form.toggleAttribute("data-js-busy", true);
  const offer = currentOffer(form);
  const { reply, error } = await send(whole, form.dataset.prompt);
  form.removeAttribute("data-js-busy");
  refusal.replaceChildren(...isolated(error ?? ""));
  if (error) return form.isConnected || document.dispatchEvent(new CustomEvent("trouble", { detail: error }));
  clearDraft(form.querySelector("textarea").id, told);
  form.querySelector(".faces").value = "";
  for (const input of offer.querySelectorAll("input")) {
    if (["checkbox", "radio"].includes(input.type)) input.checked = input.defaultChecked;
    else input.value = input.defaultValue;
  }
  if (form.isConnected) refresh(form, true);
  document.dispatchEvent(new CustomEvent("moved", { detail: reply.seq }));
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form.move");
  if (!form) return;
  keepPicksLegal(target);
  form.querySelector(".refusal").textContent = "";
  if (target.name === "offer") form.querySelector(".faces").value = "";
  refresh(form);
});

document.addEventListener("click", ({ target }) => {
  const { step, fill } = target.dataset;
  const input = (step || fill) && target.closest(".choice").querySelector("input");
  if (!input) return;
  if (step) input.stepUp(Number(step));
  else input.value = fill;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("toggle", ({ target }) => {
  const form = target.closest(".prompt")?.querySelector("form.move");
  if (form) refresh(form);
}, true);

document.addEventListener("submit", (event) => {
  if (!event.target.matches("form.move")) return;
  event.preventDefault();
  commit(event.target);
});
