// What every page needs: copying a link, printing, menus, forms, and lists of seats that keep up to date.

const POLL_MS = 1500;

const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

async function copy(button) {
  const input = button.closest(".link").querySelector("input, textarea");
  input.select();
  // Plain HTTP has no clipboard API. Failing the old way too, the link is left selected.
  const copied = await (navigator.clipboard?.writeText(input.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  button.textContent = copied ? "Copied" : "Selected: copy it";
}

/** Pictures further down have not been fetched, and would print as gaps. */
async function printPage() {
  const pictures = [...document.images];
  for (const each of pictures) each.loading = "eager";
  await Promise.allSettled(pictures.map((each) => each.decode()));
  print();
}

export function addRow(button) {
  const row = button.previousElementSibling.cloneNode(true);
  for (const control of row.querySelectorAll("[aria-label]")) {
    control.ariaLabel = control.ariaLabel.replace(/\d+$/, (number) => Number(number) + 1);
  }
  button.before(row);
  row.querySelector("input").value = "";
  return row;
}

/** Previews a portrait, and checks its size here, since the server would refuse the whole form with it. */
function showPortrait(input) {
  const [file] = input.files;
  const most = Number(input.dataset.most);
  input.setCustomValidity(file?.size > most ? `A picture is at most ${most / 1e6} MB.` : "");
  if (!file || !input.reportValidity()) return;
  const image = input.parentNode.querySelector("img") ?? Object.assign(new Image(), { className: "portrait", alt: "" });
  const reader = new FileReader();
  image.onload = () => input.before(image);
  image.onerror = () => image.remove(); // the server reads more formats than a browser shows
  reader.onload = () => (image.src = reader.result);
  reader.readAsDataURL(file);
}

document.addEventListener("change", ({ target }) => target.name === "portrait" && showPortrait(target));

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  else if (target.matches("[data-print]")) printPage();
  else if (target.matches("[data-more]")) addRow(target).querySelector("input").focus();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

// Only an iPhone's or an iPad's Home Screen app has `standalone`.
document.addEventListener("click", (event) => {
  const link = navigator.standalone && event.target.closest("a[download], a[data-download]");
  if (!link) return;
  event.preventDefault();
  import("./share-sheet.js").then(({ saveByShareSheet }) => saveByShareSheet(link));
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// The tail of a double tap can land on the next page, on a button that nobody has read.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button:not([type=button])")) event.preventDefault();
});

let sent = false;

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return event.preventDefault();
  const slow = submitter && (submitter.dataset.slow ?? target.dataset.slow);
  if (slow) submitter.textContent = slow;
  sent ||= Boolean(target.elements.nonce);
});

// A nonce works once, so a form that was sent is drawn again for whoever comes back to it.
addEventListener("pageshow", ({ persisted }) => persisted && sent && location.reload());

/** Replace only the rows that read differently, so that the focus and a selected link stay. */
function updateSeatList(roll, fresh) {
  const reading = (row) => row.textContent + [...row.querySelectorAll("input:not([name=nonce])")].map((each) => each.value);
  const old = new Map([...roll.children].map((row) => [reading(row), row]));
  const rows = [...fresh.children].map((row) => old.get(reading(row)) ?? row);
  const said = (list) => [...list.querySelectorAll("[data-news]")].map((each) => each.textContent);
  const news = said(fresh).filter((text) => !said(roll).includes(text));
  for (const row of [...roll.children]) if (!rows.includes(row)) row.remove();
  rows.forEach((row, place) => roll.children[place] === row || roll.insertBefore(row, roll.children[place] ?? null));
  Object.assign(roll.dataset, fresh.dataset);
  if (news.length) document.getElementById("arrivals")?.replaceChildren(news.join(" "));
}

/** It polls: a stream would take one of the few connections that the browser's tables share. */
async function pollSeatList(roll) {
  try {
    const asked = new URLSearchParams(location.search);
    asked.set("after", roll.dataset.seq);
    asked.set("connected", roll.dataset.connected);
    const response = !document.hidden && (await fetch(`${roll.dataset.from}?${asked}`, { signal: AbortSignal.timeout(20000) }));
    if (response.status === 200) updateSeatList(roll, (await parsed(response)).getElementById("roll"));
  } catch {
    // Offline. The next try catches up.
  }
  setTimeout(pollSeatList, POLL_MS, roll);
}

for (const roll of document.querySelectorAll("#roll")) pollSeatList(roll);
