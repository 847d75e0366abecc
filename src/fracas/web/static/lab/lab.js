// The lab page: the controls that suit the scenario and the question, and a paste box that loses nothing.

import "./rule-picker.js";

const form = document.querySelector("form.lab");
const box = document.getElementById("scenario");
const fights = document.getElementById("bundled");
const gutter = document.querySelector(".numbered .gutter");
const faulty = Number(box.dataset.line);
const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const games = [...new Set(all("div[data-game]").flatMap((part) => part.dataset.game.split(" ")))];
const squeezed = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function number() {
  const lines = box.value.split("\n").map((_, place) => place + 1);
  const mark = Object.assign(document.createElement("mark"), { textContent: faulty });
  if (box.value === box.defaultValue && lines.includes(faulty)) {
    gutter.replaceChildren(lines.slice(0, faulty - 1).map((line) => `${line}\n`).join(""), mark, ["", ...lines.slice(faulty)].join("\n"));
  } else gutter.textContent = lines.join("\n");
  gutter.scrollTop = box.scrollTop;
  return mark;
}

/** The game that the text names. An export's is inside its first entry, with escaped quotes. */
function gameOfText() {
  const named = [...box.value.matchAll(/(?:^\s*|[{,]\s*)[\\"']*game[\\"']*\s*:\s*[\\"']*([^\n\\"',#}]+)/gim)];
  const names = named.map((match) => squeezed(match[1]));
  const longestFirst = games.toSorted((one, other) => other.length - one.length);
  return names.map((name) => longestFirst.find((game) => name.includes(squeezed(game)))).find(Boolean);
}

let written = games[0];

function showControls() {
  written = gameOfText() ?? written;
  for (const part of all("[data-written-for]")) part.hidden = part.dataset.writtenFor !== written;
  const game = form.elements[`variant:${written}`]?.value || written;
  for (const part of all("[data-game]")) part.hidden = !part.dataset.game.split(" ").includes(game);
  if (form.querySelector("[hidden] > [name=analysis]:checked")) form.elements.analysis.value = "simulate";
  for (const part of all("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(form.elements.analysis.value);
  for (const axis of all(".axis")) {
    const [picked] = axis.querySelector("select").selectedOptions;
    for (const part of all("[data-shown=sheet]", axis)) part.hidden = picked.value !== "sheet";
    axis.querySelector("[data-shown=values]").hidden = !("values" in picked.dataset);
  }
}

// Texts of the visitor's own are listed beside the bundled ones, for as long as the tab is open.

function listOwn(text) {
  const option = new Option(`Your own text ${all("[data-own]").length + 1}`);
  Object.assign(option.dataset, { text, own: "" });
  fights.append(option);
  return option;
}

function storeOwn() {
  try {
    sessionStorage.setItem("lab-texts", JSON.stringify(all("[data-own]").map((each) => each.dataset.text)));
  } catch {
    // There is no room, or no storage. They stay listed on this page.
  }
}

function storedOwn() {
  try {
    return JSON.parse(sessionStorage.getItem("lab-texts")) ?? [];
  } catch {
    return [];
  }
}

const optionFor = (text) => [...fights.options].find((each) => each.dataset.text === text);
let editing; // the option that follows what is typed

function noteText() {
  const listed = optionFor(box.value);
  if (!listed && box.value.trim()) (editing ??= listOwn("")).dataset.text = box.value;
  const current = listed ?? editing;
  if (current) current.selected = true;
  number();
  showControls();
}

function load(text) {
  editing = undefined;
  box.value = text;
  box.scrollTop = 0;
  noteText();
  storeOwn();
}

storedOwn().forEach(listOwn);
fights.parentNode.hidden = false;
fights.addEventListener("change", () => load(fights.selectedOptions[0].dataset.text));
box.addEventListener("input", noteText);
box.addEventListener("scroll", () => (gutter.scrollTop = box.scrollTop));
addEventListener("pagehide", storeOwn);

document.getElementById("source-file").addEventListener("change", async ({ target }) => {
  if (target.files.length) load((await target.files[0].text()).replace(/\r\n?/g, "\n"));
});

form.addEventListener("change", ({ target }) => {
  const axis = target.matches("select") && target.closest(".axis");
  if (axis) axis.querySelector("[data-shown=values] input").value = target.selectedOptions[0].dataset.values ?? "";
  showControls();
});

noteText();
box.scrollTop = Math.max(0, number().offsetTop - box.clientHeight / 2);

// A fold that holds a change, or the field that a message is about, starts open.
const more = form.querySelector(".more");
const message = document.querySelector("[role=alert]")?.textContent ?? "";
const isShown = (part) => !part.closest("[hidden]");
more.open =
  all("[data-rule]", more).some(isShown) ||
  all("label", more).some((label) => isShown(label) && message.includes(label.textContent)) ||
  all("select[name^=eager]", more).some((select) => isShown(select) && select.selectedIndex > 0) ||
  all("input", more).some((input) => isShown(input) && input.value !== (input.dataset.usual ?? ""));
