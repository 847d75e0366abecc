// A form inside the table's page. What is typed in it survives other people's moves, a refusal and closing the tab.

import { seatStorage } from "../common/storage.js";
import { onOutcome, sendFields } from "../common/outbox.js";

/** Sets up a form, whose action is its id by default. `more` returns extra fields to send, and `onSent` is called on success. */
export function inlineForm(form, { action = form.id, more = () => ({}), onSent = () => {}, onRefused = () => {} }) {
  const kept = seatStorage(`form/${form.id}`);
  const refusal = form.querySelector(".refusal");
  let values;

  function read() {
    const now = {};
    for (const { name, type, value, checked } of form.querySelectorAll("[name]")) {
      if (type !== "checkbox") now[name] = value;
      else if (value === "on" && ["private", "open"].includes(name)) now[name] = checked;
      else now[name] = [...(now[name] ?? []), ...(checked ? [value] : [])];
    }
    return now;
  }

  /** Merges `changes` into the stored values, and shows them all in the form's controls. */
  function fill(changes = {}) {
    const before = values;
    values = { ...values, ...changes };
    // Only a change is written, so that an idle tab never overwrites a busy one.
    if (JSON.stringify(values) !== JSON.stringify(before)) kept.write(values);
    for (const control of form.querySelectorAll("[name]")) {
      const value = values[control.name] ?? "";
      if (control.type === "checkbox") control.checked = Array.isArray(value) ? value.includes(control.value) : value;
      else if (control.value !== value) control.value = value;
    }
  }

  form.addEventListener("input", () => {
    kept.write((values = read()));
    refusal.textContent = "";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sendFields(form.id, { action, ...read(), ...more() });
  });
  onOutcome((sender, { reply, error, code, fields }) => {
    if (sender !== form.id) return;
    refusal.textContent = error ?? "";
    if (reply) onSent(fields, read());
    else onRefused(code);
  });

  function restore() {
    values = kept.read({});
    fill();
  }

  function clear() {
    kept.clear();
    restore();
  }

  kept.onChange(restore);
  restore();
  return { fill, clear, held: () => values, tell: (words) => (refusal.textContent = words) };
}
