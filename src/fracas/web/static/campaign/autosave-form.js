// Keeps a copy of a full-page form in the browser until the server has saved it.

import { button, el } from "../common/dom.js";
import { seatStorage } from "../common/storage.js";

const UNREACHED = "The table cannot be reached. What you wrote is kept in this browser: try again.";

const isTicked = ({ type }) => type === "checkbox" || type === "radio";

/** `landing` is the URL fragment to open after a save. Returns a function that stores the form's present values. */
export function autosave(form, landing) {
  const kept = seatStorage(`posted/${form.id}/${location.search}`);
  // With its version, a draft that is saved days later still warns of what changed meanwhile.
  const controls = [...form.querySelectorAll("textarea[name], select[name], input[name]:not([type=hidden], [type=file]), [name=version]")];
  const read = () => controls.filter((each) => !isTicked(each) || each.checked).map(({ name, value }) => [name, value]);
  const asDrawn = JSON.stringify(read());
  const keep = () => kept.write(JSON.stringify(read()) === asDrawn ? null : read());

  function restore(entries) {
    for (const control of controls) {
      const values = entries.filter(([name]) => name === control.name).map(([, value]) => value);
      if (isTicked(control)) control.checked = values.includes(control.value);
      else control.value = values[0] ?? control.value;
      const isChanged = isTicked(control) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
      if (isChanged) control.closest("details")?.setAttribute("open", "");
    }
    const discard = button({ class: "edit" }, "Throw them away");
    discard.addEventListener("click", () => {
      if (!confirm("Throw away your unsaved changes?")) return;
      kept.clear();
      location.reload();
    });
    form.insertAdjacentElement("beforebegin", el("p", { class: "row", role: "status" }, el("span", { class: "grow" }, "Your unsaved changes are back."), discard));
  }

  function tell(words) {
    document.querySelector("main > .alert")?.remove();
    const alert = el("p", { class: "alert", role: "alert" }, words);
    document.querySelector("main").prepend(alert);
    alert.scrollIntoView({ block: "center" });
  }

  /** Posts with `fetch`, because the stored copy may be cleared only once the reply says that the save worked. */
  async function save(submitter) {
    const fields = new FormData(form, submitter);
    const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
    const response = await fetch(location.href, { method: "POST", body, headers: { Accept: "text/html" } }).catch(() => null);
    if (response?.ok) {
      kept.clear();
      return location.assign(response.url + landing);
    }
    const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
    const version = page.querySelector(`#${form.id} [name=version]`);
    if (version) form.elements.version.value = version.value;
    keep();
    tell(page.querySelector("main p")?.textContent ?? UNREACHED);
  }

  // On the window, so that any "Are you sure?" has been asked first.
  addEventListener("submit", (event) => {
    if (event.target !== form || event.defaultPrevented) return;
    event.preventDefault();
    save(event.submitter);
  });
  form.addEventListener("input", keep);
  if (kept.read()) restore(kept.read());
  return keep;
}
