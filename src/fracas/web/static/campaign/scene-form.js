// Runs the form that prepares a scene. It shows the fight's difficulty as it is picked, and stores what is typed.

import { $ } from "../common/dom.js";
import { showDifficulty } from "./scene-difficulty.js";
import { autosave } from "./autosave-form.js";

const TAPPING = 500; // milliseconds, for the taps to finish
const UNWEIGHED = ["title", "name", "text", "picture", "file", "handouts"];

const form = $("scene-form");
const fight = $("fight");
const keep = autosave(form, "#tools");
const rows = [...fight.querySelectorAll(".listed")];
const boxOf = (row) => row.querySelector("input:not([type=hidden])");
let timer;

function refreshDifficulty() {
  clearTimeout(timer);
  timer = setTimeout(showDifficulty, TAPPING, form.querySelector(".weighed"), { form });
}

/** A list of obstacles shows those that are filled in, and one empty row. */
function growList() {
  const isFilled = (row) => [...row.querySelectorAll("[type=text], textarea")].some(({ value }) => value) || row.querySelector(":checked");
  const last = rows.findLastIndex(isFilled);
  rows.forEach((row, place) => (row.hidden = place > last + 1));
}

function changed() {
  growList();
  keep();
  refreshDifficulty();
}

/** Once the kind of fight is picked, empty sides start as the scene's foes against the players. */
function suggestSides({ target }) {
  const [first, second] = fight.querySelectorAll('[type=checkbox][value="the players"]');
  if (target.type !== "radio" || !second || fight.querySelector("[type=checkbox]:checked")) return;
  const foes = [...form.querySelectorAll("#foes :checked")].map(({ value }) => value);
  for (const box of first.closest("fieldset").elements) box.checked = foes.includes(box.value);
  second.checked = foes.length > 0;
  keep();
}

/** A new file takes the place of a picked picture, and the other way round. */
function showUpload({ target }) {
  const { file } = form.elements;
  const tile = $("upload").querySelector("span");
  if (target !== file) file.value = "";
  else for (const each of form.querySelectorAll("[name=picture]")) each.checked = !file.files.length && each.defaultChecked;
  tile.textContent = file.files[0]?.name ?? "Add…";
  $("upload").classList.toggle("chosen", file.files.length > 0);
}

form.addEventListener("change", ({ target }) => UNWEIGHED.includes(target.name) || refreshDifficulty());
form.querySelector(".thumbs").addEventListener("change", showUpload);
fight.addEventListener("input", growList);
fight.addEventListener("change", suggestSides);
fight.addEventListener("keydown", (event) => {
  const place = rows.findIndex((row) => boxOf(row) === event.target);
  if (event.key !== "Enter" || place < 0) return;
  event.preventDefault(); // it goes on to the next row, and does not save
  if (rows[place + 1]) boxOf(rows[place + 1]).focus();
});
fight.querySelector(".ideas")?.addEventListener("click", ({ target }) => {
  const box = rows.map(boxOf).find(({ value }) => !value);
  if (!(box && target.value)) return;
  box.value = target.value;
  changed();
});
$("no-fight").addEventListener("click", () => {
  for (const box of fight.querySelectorAll(":checked")) box.checked = false;
  for (const box of fight.querySelectorAll("textarea, [type=text]")) box.value = "";
  changed();
});
growList();
refreshDifficulty();
