// Runs the form for a draft character: the buttons beside numbers, the examples to tap, and the running budget.

import { parse } from "../common/morph.js";
import { address, fetchText } from "../common/requests.js";
import { addRow } from "../common/every-page.js";

const PAUSE = 250; // in typing, before the budget is asked for

const form = document.querySelector(".draft")?.closest("form");
const budget = document.getElementById("budget");
const folded = (text) => text.trim().toLowerCase();
const linesOf = (area) => area.value.split("\n").filter(folded);
const namesIn = (field) => [...field.querySelectorAll(".rating > input[type=text].grow")];
let timer, asking;

function step(button) {
  const { least, most } = button.parentNode.dataset;
  const input = button.parentNode.querySelector("input");
  input.value = Math.min(most, Math.max(least, (parseInt(input.value) || 0) + Number(button.dataset.step)));
}

/** Put an example in its list, or take it out again. */
function toggle(button) {
  const field = button.closest(".field");
  const [example, area] = [button.textContent, field.querySelector("textarea")];
  const isExample = (text) => folded(text) === folded(example);
  if (area) {
    const others = linesOf(area).filter((line) => !isExample(line));
    area.value = (linesOf(area).some(isExample) ? others : [...others, example]).join("\n");
    return;
  }
  const held = namesIn(field).find((input) => isExample(input.value));
  if (held) return void (held.value = "");
  const input = namesIn(field).find((each) => !folded(each.value)) ?? addRow(field.querySelector("[data-more]")).querySelector("input");
  input.value = example;
  rate(input);
}

/** A name that has no rank would be refused, so it starts from a middling one. */
function rate(input) {
  const rank = input.parentNode.querySelector("select");
  if (rank && !rank.value && folded(input.value)) rank.selectedIndex = Math.ceil(rank.length / 3);
}

function markExamples() {
  for (const button of form.querySelectorAll("[data-example]")) {
    const field = button.closest(".field");
    const area = field.querySelector("textarea");
    const held = area ? linesOf(area) : namesIn(field).map((input) => input.value);
    button.setAttribute("aria-pressed", held.map(folded).includes(folded(button.textContent)));
  }
}

async function showBudget() {
  asking?.abort();
  asking = new AbortController();
  const body = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  const html = await fetchText(address("budget"), { method: "POST", body, signal: asking.signal });
  const fresh = parse(html);
  // With no reply it is offline or overtaken, and the next change asks again.
  if (html && fresh.textContent.trim() !== budget.textContent.trim()) budget.replaceChildren(fresh);
}

function changed() {
  markExamples();
  clearTimeout(timer);
  if (budget) timer = setTimeout(showBudget, PAUSE);
}

if (form) {
  form.addEventListener("click", ({ target }) => {
    if (target.matches("[data-step]")) step(target);
    else if (target.matches("[data-example]")) toggle(target);
    else return;
    changed();
  });
  form.addEventListener("input", ({ target }) => {
    if (target.matches(".rating > .grow")) rate(target);
    changed();
  });
  markExamples();
}
