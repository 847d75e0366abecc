// Mending, striking and putting back people's words: a `button.mend` opens those of its entry.

import { button, el, showDialog } from "../common/dom.js";
import { address, fetchJson, post } from "../common/requests.js";

/** Builds the form for one line. Saving empty words strikes the line. */
function lineForm(dialog, seq, { part, words, before }) {
  const box = el("textarea", { dir: "auto", rows: 3, required: true, "aria-label": "Its words" });
  box.value = words;
  const refusal = el("p", { class: "refusal", role: "alert" });

  async function change(to) {
    const { error } = to === words ? {} : await post(address(`lines/${seq}`), { part, words: to });
    refusal.textContent = error ?? "";
    if (!error) dialog.close(to === words ? "" : "changed");
  }

  function changer(label, to, kind) {
    const made = button({ class: kind }, label);
    made.addEventListener("click", () => change(to));
    return made;
  }

  const form = el(
    "form",
    {},
    words ? box : el("p", {}, before ? "This line is struck." : "The GM struck this line, and can put it back."),
    before && el("p", { class: "hint prose", dir: "auto" }, `It was: ${before}`),
    refusal,
    el(
      "p",
      { class: "row" },
      words && el("button", { class: "primary grow" }, "Save"),
      before && changer("Put back", before, !words && "primary grow"),
      words && changer("Strike", "", "danger"),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    change(box.value);
  });
  return form;
}

async function open(seq) {
  const { reply: lines } = await fetchJson(address(`lines/${seq}`));
  if (document.getElementById("mending")) return; // a double tap
  const dialog = el("dialog", { id: "mending", class: "card story-dialog", "aria-labelledby": "mending-title" });
  const cancel = button({}, "Cancel");
  const forms = (lines || []).map((line) => lineForm(dialog, seq, line));
  const without = lines ? "That line is for its author or the GM to change." : "The table cannot be reached. Try again.";
  dialog.append(
    el("header", { class: "row" }, el("h2", { id: "mending-title", class: "grow" }, forms.length > 1 ? "Mend a line" : "Mend the line"), cancel),
    ...forms,
    el("p", { class: "hint" }, forms.length ? "It changes for all who saw it, and can be put back. What the rules did stays." : without),
  );
  cancel.addEventListener("click", () => dialog.close());
  showDialog(dialog).then((outcome) => outcome === "changed" && document.dispatchEvent(new Event("moved")));
  dialog.querySelector("textarea")?.focus();
}

document.addEventListener("click", ({ target }) => {
  const entry = target.closest("button.mend")?.closest("[data-seq]");
  if (entry) open(entry.dataset.seq);
});
