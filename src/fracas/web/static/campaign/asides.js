// Whispers and plain throws, made as whoever speaks in the box above them.

import { $ } from "../elements.js";
import { keptForm } from "./forms.js";

const asSpeaker = () => ({ who: $("speaker").value });

const whisper = keptForm($("whisper"), {
  more: asSpeaker,
  // Anything typed after it meanwhile stays.
  onSent: (sent, now) => now.text.startsWith(sent.text) && whisper.fill({ text: now.text.slice(sent.text.length) }),
});
const thrown = keptForm($("throw"), { more: asSpeaker });

export function takeAsides() {
  const boxes = [...$("hearers").querySelectorAll("input")];
  const picked = whisper.held().hearers ?? [];
  const gone = picked.filter((name) => !boxes.some((box) => box.value === name));
  if (gone.length) whisper.tell(`${gone.join(", ")} can no longer hear it.`);
  whisper.fill({ hearers: picked.filter((name) => !gone.includes(name) && name !== $("speaker").value) });
  for (const box of boxes) box.parentElement.hidden = box.value === $("speaker").value;
}

$("speaker").addEventListener("change", takeAsides);
$("throw").addEventListener("click", ({ target }) => target.matches("[data-dice]") && thrown.fill({ text: target.textContent }));
