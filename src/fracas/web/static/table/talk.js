// Talking to the table, and the box for a move in notation. What is typed outlives a reload.

import { $, button, el } from "../elements.js";
import { keeper } from "../keeper.js";
import { onOutcome, send } from "../outbox.js";
import { address, spell } from "../server.js";
import { morph } from "./morph.js";

const kept = keeper("sessionStorage", "typed");
const typed = kept.read({});
const boxes = { talk: $("talk-text"), command: $("command-text") };

/** Those in whose voice this seat may speak. */
export function offerSpeakers(names) {
  const chosen = $("speaker").value;
  morph($("speaker"), el("select", {}, names.map((name) => el("option", { value: name, "data-key": name }, name))));
  $("speaker").value = names.includes(chosen) ? chosen : names[0];
  $("speaker").hidden = names.length < 2;
  $("speech").hidden = !names.length;
}

async function suggest() {
  const { value } = boxes.command;
  const body = new URLSearchParams({ typed: value.slice(0, 300) });
  const response = await fetch(address("complete"), { method: "POST", body }).catch(() => null);
  const lines = response?.ok ? await response.json() : [];
  if (value === boxes.command.value) $("completions").replaceChildren(...lines.map((line) => button({}, line)));
}

function fill(name, text) {
  boxes[name].value = typed[name] = text;
  kept.write(typed);
}

for (const [name, box] of Object.entries(boxes)) {
  box.value = typed[name] ?? "";
  box.addEventListener("input", () => {
    fill(name, box.value);
    $(name).querySelector(".refusal").textContent = "";
  });
  $(name).addEventListener("submit", (event) => {
    event.preventDefault();
    if (box.value.trim()) send(name, name === "talk" ? `${spell($("speaker").value)}: say -- ${box.value}` : box.value);
  });
}

onOutcome((name, { reply, error, line }) => {
  if (!(name in boxes)) return;
  $(name).querySelector(".refusal").textContent = error ?? "";
  const sent = name === "talk" ? line.slice(line.indexOf(": say -- ") + ": say -- ".length) : line;
  // Anything typed after it meanwhile stays.
  if (reply && boxes[name].value.startsWith(sent)) fill(name, boxes[name].value.slice(sent.length));
  if (name === "command") suggest();
});

for (const event of ["input", "focus"]) boxes.command.addEventListener(event, suggest);

$("completions").addEventListener("click", ({ target }) => {
  if (!target.closest("button")) return;
  fill("command", `${target.closest("button").textContent} `);
  boxes.command.focus();
  suggest();
});
