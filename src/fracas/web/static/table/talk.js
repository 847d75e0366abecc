// Talking to the table, and the box for a move in notation. What is typed outlives the tab.

import { $, button, el } from "../elements.js";
import { draftKeeper } from "../keeper.js";
import { onOutcome, send } from "../outbox.js";
import { address, spell } from "../server.js";
import { morph } from "./morph.js";

const boxes = { talk: $("talk-text"), command: $("command-text") };
const kept = { talk: draftKeeper("talk"), command: draftKeeper("command") };
const speaker = draftKeeper("speaker"); // so that a draft does not come back in another's voice

/** Those in whose voice this seat may speak. */
export function offerSpeakers(names) {
  const chosen = $("speaker").value || speaker.read();
  morph($("speaker"), el("select", {}, names.map((name) => el("option", { value: name, "data-key": name }, name))));
  $("speaker").value = names.includes(chosen) ? chosen : names[0];
  $("speaker").hidden = names.length < 2;
  $("speech").hidden = !names.length;
  if ($("command").parentElement.open && $("completions").children.length) suggest(); // they go stale
}

async function suggest() {
  const { value } = boxes.command;
  const body = new URLSearchParams({ typed: value.slice(0, 300) });
  const response = await fetch(address("complete"), { method: "POST", body }).catch(() => null);
  const lines = response?.ok ? await response.json() : [];
  if (value === boxes.command.value) $("completions").replaceChildren(...lines.map((line) => button({}, line)));
}

function fill(name, text) {
  boxes[name].value = text;
  kept[name].write(text || null);
}

for (const [name, box] of Object.entries(boxes)) {
  const restore = () => (box.value = kept[name].read(""));
  restore();
  kept[name].onChange(restore);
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

$("speaker").addEventListener("change", () => speaker.write($("speaker").value));

for (const event of ["input", "focus"]) boxes.command.addEventListener(event, suggest);

$("completions").addEventListener("click", ({ target }) => {
  if (!target.closest("button")) return;
  fill("command", `${target.closest("button").textContent} `);
  boxes.command.focus();
  suggest();
});
