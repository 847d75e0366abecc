// Preparing a scene: its fight is weighed as it is picked, and nothing typed is lost.

import { $ } from "../elements.js";
import { weigh } from "./danger.js";
import { keepUntilSaved } from "./posted-form.js";

const TAPPING = 500; // milliseconds, for the taps to finish

const form = $("scene-form");
const keep = keepUntilSaved(form, "#tools");
let timer;

function reweigh() {
  clearTimeout(timer);
  timer = setTimeout(weigh, TAPPING, form.querySelector(".weighed"), { form });
}

form.addEventListener("change", ({ target }) => ["title", "text"].includes(target.name) || reweigh());
$("no-fight").addEventListener("click", () => {
  for (const box of $("fight").querySelectorAll(":checked")) box.checked = false;
  for (const box of $("fight").querySelectorAll("textarea, [type=text]")) box.value = "";
  keep();
  reweigh();
});
reweigh();
