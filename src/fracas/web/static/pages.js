// Small conveniences on plain pages: copying a link, printing, and more rows in a form.

async function copy(button) {
  const input = button.closest(".link").querySelector("input");
  input.select();
  // Plain HTTP has no clipboard API. Failing the old way too, the link is left selected.
  const copied = await (navigator.clipboard?.writeText(input.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  button.textContent = copied ? "Copied" : "Selected: copy it";
}

function addRow(button) {
  const row = button.previousElementSibling.cloneNode(true);
  for (const control of row.querySelectorAll("[aria-label]")) {
    control.ariaLabel = control.ariaLabel.replace(/\d+$/, (number) => Number(number) + 1);
  }
  button.before(row);
  row.querySelector("input").value = "";
  row.querySelector("input").focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  else if (target.matches("[data-print]")) print();
  else if (target.matches("[data-more]")) addRow(target);
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("submit", ({ target, submitter }) => {
  if (target.dataset.slow && submitter) submitter.textContent = target.dataset.slow;
});

/** Older seats are sent only to their shelves' own addresses, so the front page asks each in turn. */
async function listShelves() {
  for (const link of document.querySelectorAll("[data-shelf]")) {
    const response = await fetch(link.href).catch(() => null);
    if (!response?.ok) continue;
    const shelf = new DOMParser().parseFromString(await response.text(), "text/html");
    link.closest("li").replaceWith(...shelf.querySelectorAll(".mine > li"));
  }
}

listShelves();
