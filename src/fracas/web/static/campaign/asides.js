// Whispers and plain throws, made as whoever speaks in the box above them, and chat.

import { confirmed } from "../confirm.js";
import { $, el, wordsOf } from "../elements.js";
import { sendFields } from "../outbox.js";
import { whole } from "../table/board.js";
import { redraw } from "../table/morph.js";
import { keptForm } from "./forms.js";

const asSpeaker = () => ({ who: $("speaker").value });

const whisper = keptForm($("whisper"), {
  more: asSpeaker,
  // Anything typed after it meanwhile stays.
  onSent: (sent, now) => now.text.startsWith(sent.text) && whisper.fill({ text: now.text.slice(sent.text.length) }),
});
const chat = keptForm($("chat"), {
  onSent: (sent, now) => now.text.startsWith(sent.text) && chat.fill({ text: now.text.slice(sent.text.length) }),
});
const thrown = keptForm($("throw"), { more: asSpeaker });

export function offerHearers(players) {
  const box = (name) => el("input", { type: "checkbox", name: "hearers", value: name });
  redraw($("hearers"), ["GM", ...players].map((name) => el("label", { class: "pick", "data-key": name }, box(name), el("span", {}, whole(name)))));
}

export function takeAsides() {
  const boxes = [...$("hearers").querySelectorAll("input")];
  const picked = whisper.held().hearers ?? [];
  const gone = picked.filter((name) => !boxes.some((box) => box.value === name));
  if (gone.length) whisper.tell(`${gone.join(", ")} can no longer hear it.`);
  whisper.fill({ hearers: picked.filter((name) => !gone.includes(name) && name !== $("speaker").value) });
  for (const box of boxes) box.parentElement.hidden = box.value === $("speaker").value;
}

/** A line of chat is for its author or the GM to remove. */
export function offerRemoval() {
  const own = [...$("speaker").options].map((each) => each.value);
  for (const button of $("log").querySelectorAll(".unsay")) button.hidden = !own.includes("GM") && !own.includes(button.dataset.by);
}

$("log").addEventListener("click", async ({ target }) => {
  const entry = target.closest(".unsay")?.closest("li");
  if (entry && (await confirmed("Remove this line?", [wordsOf(entry.querySelector(".told"))], "Remove it"))) {
    sendFields("undo", { action: "unsay", number: Number(entry.dataset.seq) });
  }
});
$("speaker").addEventListener("change", takeAsides);
$("throw").addEventListener("click", ({ target }) => target.matches("[data-dice]") && thrown.fill({ text: target.textContent }));
