// The Notes tab. A move brings only the notebook's version: what is on screen is fetched when that changes.

import { confirmed } from "../confirm.js";
import { $, el } from "../elements.js";
import { draftKeeper, keeper } from "../keeper.js";
import { onOutcome, sendFields } from "../outbox.js";
import { address } from "../server.js";
import { morph, parse } from "../table/morph.js";
import { isInView, showTab } from "../table/tabs.js";
import { keptForm } from "./forms.js";
import { haveSeen } from "./handouts.js";
import { showTimes } from "./times.js";

const TYPING = 300; // milliseconds of quiet, before a search
const RETRY = 3000;

const keptKey = keeper("sessionStorage", "open-page");
const keptEdit = draftKeeper("page-edit");
// `key` is the open page's. `edit` is set while one is being written, and says what it replaces.
let place = { key: keptKey.read(""), edit: keptEdit.read(null) };
let listScroll = 0;
const shown = {}; // by element: what it holds, or is about to
const words = () => $("search").elements.words.value.trim();

function goTo(changes) {
  if (!$("browsing").hidden) listScroll = $("notes").scrollTop;
  if (changes.key && changes.key !== place.key) {
    $("page").replaceChildren();
    delete shown.page;
  }
  place = { ...place, ...changes };
  keptKey.write(place.key);
  if ("edit" in changes) keptEdit.write(place.edit);
  if (changes.edit === null) editor.clear();
  $("writing").hidden = !place.edit;
  // Only “Show everyone” makes a private page public.
  $("writing").elements.private.disabled = Boolean(place.edit?.private);
  $("reading").hidden = Boolean(place.edit) || !place.key;
  $("browsing").hidden = Boolean(place.edit || place.key);
  $("reading").querySelector(".refusal").textContent = "";
  $("notes").scrollTop = $("browsing").hidden ? 0 : listScroll;
  refreshNotes();
}

async function load(id, path, query = "") {
  const wanted = [$("notes").dataset.version, path, query, query && $("log").lastElementChild?.dataset.seq].join();
  if (shown[id] === wanted) return;
  shown[id] = wanted;
  const posted = query ? { method: "POST", body: new URLSearchParams({ words: query }) } : {};
  const response = await fetch(address(path), posted).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => null));
  if (shown[id] !== wanted) return;
  if (html) {
    morph($(id), parse(html));
    showTimes($(id));
  } else {
    if (!$(id).children.length) $(id).append(el("p", { class: "hint" }, "The table cannot be reached. Trying again…"));
    delete shown[id];
    setTimeout(refreshNotes, RETRY);
  }
}

export function refreshNotes() {
  if (!isInView("notes") || place.edit) return;
  haveSeen(place.key);
  if (place.key) load("page", `notebook/${place.key}`);
  else load("contents", words() ? "search" : "notebook", words());
}

const editor = keptForm($("writing"), {
  action: "write",
  more: () => place.edit,
  onRefused: (code) => code === "changed-meanwhile" && goTo({ edit: { ...place.edit, overrule: true } }),
  onSent(sent, now) {
    // What was typed while it was on its way is still to be saved.
    const edit = now.text === sent.text ? null : { ...place.edit, overrule: true };
    goTo({ edit, key: sent.title === opened().title ? place.key : "" }); // a page's key follows its title
  },
});

function write(edit, values) {
  editor.fill(values);
  editor.tell("");
  goTo({ edit });
  $(edit.key ? "page-text" : "page-title").focus();
}

const opened = () => $("page").querySelector("article")?.dataset ?? {};

async function askThen(action, question, detail, yes) {
  const { key } = place;
  if (await confirmed(question, [detail], yes)) sendFields("page", { action, key });
}

const ACTS = {
  new: () => write({}, { title: "", text: "", private: document.body.matches(".as-gm") }),
  edit() {
    const { key, version, title, text } = opened();
    const privacy = "private" in opened() ? { private: true } : {};
    write({ key, version, ...privacy }, { title, text, private: false, ...privacy });
  },
  async cancel() {
    const isChanged = $("page-text").value !== (place.edit.key ? opened().text : "");
    if (!isChanged || (await confirmed("Throw away what you wrote?", [], "Throw it away"))) goTo({ edit: null });
  },
  back: () => goTo({ key: "" }),
  share: () => askThen("share", `Show everyone “${opened().title}”?`, "Every seat will be able to read it.", "Show it"),
  discard: () => askThen("discard", `Discard “${opened().title}”?`, "It leaves the notebook, for everyone. You can restore it from Discarded pages.", "Discard it"),
  restore: ({ number }) => sendFields("page", { action: "restore", key: place.key, number: number ? Number(number) : null }),
};

$("notes").addEventListener("click", ({ target }) => {
  const { page, act, number } = target.closest("button")?.dataset ?? {};
  if (act) ACTS[act]({ number });
  if (!page) return;
  goTo({ key: page });
  $("reading").focus();
});

$("handout").addEventListener("click", ({ currentTarget }) => {
  goTo({ key: currentTarget.dataset.page });
  showTab("notes");
  $("reading").focus();
});

onOutcome((sender, { reply, error, fields }) => {
  if (sender !== "page") return;
  $("reading").querySelector(".refusal").textContent = error ?? "";
  if (reply && ["discard", "restore"].includes(fields.action) && fields.key === place.key) goTo({ key: "" });
});

// Leave to replace one page is no leave to replace another.
$("page-title").addEventListener("input", () => keptEdit.write((place.edit = { ...place.edit, overrule: false })));

keptEdit.onChange(() => {
  place.edit = keptEdit.read(null);
  goTo({});
});

let typing;
$("search").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(refreshNotes, TYPING);
});
$("search").addEventListener("submit", (event) => event.preventDefault());
for (const event of ["tab", "visibilitychange"]) document.addEventListener(event, refreshNotes);
goTo({});
