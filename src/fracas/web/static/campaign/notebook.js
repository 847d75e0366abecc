// The Notes tab. A move brings only the notebook's version: what is on screen is fetched when that changes.

import { confirmed } from "../common/confirm.js";
import { $, el } from "../common/dom.js";
import { seatStorage, tableStorage } from "../common/storage.js";
import { onOutcome, sendFields } from "../common/outbox.js";
import { address, fetchText } from "../common/requests.js";
import { morph, parse } from "../common/morph.js";
import { isInView, showTab } from "../table/tabs.js";
import { inlineForm } from "./inline-form.js";
import { markPagesSeen } from "./unread-pages.js";
import { showTimes } from "../common/timestamps.js";

const TYPING = 300; // milliseconds of quiet, before a search
const RETRY = 3000;

const keptKey = tableStorage("sessionStorage", "open-page");
const keptEdit = seatStorage("page-edit");
// `key` is the open page's. `edit` is set while one is being written, and says what it replaces.
let place = { key: keptKey.read(""), edit: keptEdit.read(null) };
let trail = []; // the pages whose links led to this one
let heading = ""; // to scroll to, once the page is drawn
let everyVersion = false;
let listScroll = 0;
const shown = {}; // by element: what it holds, or is about to
const words = () => $("search").elements.words.value.trim();

function goTo(changes) {
  if (!$("browsing").hidden) listScroll = $("notes").scrollTop;
  if (changes.key && changes.key !== place.key) {
    $("page").replaceChildren();
    delete shown.page;
    everyVersion = false;
  }
  if (changes.key === "") trail = [];
  place = { ...place, ...changes };
  keptKey.write(place.key);
  if ("edit" in changes) keptEdit.write(place.edit);
  if (changes.edit === null) editor.clear();
  $("writing").hidden = !place.edit;
  showFields(place.edit ?? {});
  $("reading").firstElementChild.textContent = trail.length ? "← Back" : "← All pages";
  $("page-notice").hidden = true;
  $("reading").hidden = Boolean(place.edit) || !place.key;
  $("browsing").hidden = Boolean(place.edit || place.key);
  $("page-refusal").textContent = "";
  $("notes").scrollTop = $("browsing").hidden ? 0 : listScroll;
  showPage();
  refreshNotes();
}

function showFields({ key, action, private: isPrivate }) {
  const isCommunal = action === "edit";
  const isGuest = isCommunal && !("own" in opened());
  // Only “Show everyone” makes a private page public.
  $("writing").elements.private.disabled = Boolean(isPrivate);
  $("page-private").hidden = isCommunal;
  $("page-open").hidden = Boolean(key);
  $("page-title").readOnly = isGuest && "key" in opened();
  $("comment-hint").hidden = isGuest;
  $("merge-hint").hidden = !isCommunal;
}

/** Shows or hides the "Add a line" box for the open page, and scrolls to any heading that a link named. */
function showPage() {
  const page = opened();
  $("jot").hidden = !("communal" in page && "text" in page) || Boolean($("page").querySelector(".row > .primary"));
  if (!page.key || !heading) return;
  const plain = (words) => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const headings = [...$("page").querySelectorAll(".markdown :is(h1, h2, h3, h4, h5, h6)")];
  headings.find((each) => plain(each.textContent) === plain(heading))?.scrollIntoView();
  heading = "";
}

async function load(id, path, query = "", isWhole = false) {
  const wanted = [$("notes").dataset.version, path, query, isWhole, query && $("log").lastElementChild?.dataset.seq].join();
  if (shown[id] === wanted) return;
  shown[id] = wanted;
  const posted = query ? { method: "POST", body: new URLSearchParams({ words: query }) } : {};
  const html = await fetchText(address(path, isWhole ? { every_version: true } : {}), posted);
  if (shown[id] !== wanted) return;
  if (html) {
    morph($(id), parse(html));
    showTimes($(id));
    showPage();
  } else {
    if (!$(id).children.length) $(id).append(el("p", { class: "hint" }, "The table cannot be reached. Trying again…"));
    delete shown[id];
    setTimeout(refreshNotes, RETRY);
  }
}

export function refreshNotes() {
  if (!isInView("notes") || place.edit) return;
  markPagesSeen(place.key);
  if (place.key) load("page", `notebook/${place.key}`, "", everyVersion);
  else load("contents", words() ? "search" : "notebook", words());
}

const editor = inlineForm($("writing"), {
  action: "write",
  more: () => ({ ...place.edit, open: !place.edit.key && $("writing").elements.open.checked }),
  onRefused: (code) => code === "changed-meanwhile" && goTo({ edit: { ...place.edit, overrule: true } }),
  onSent(sent, now) {
    // What was typed while it was on its way is still to be saved.
    const edit = now.text === sent.text ? null : { ...place.edit, overrule: true };
    goTo({ edit, key: sent.title === opened().title || sent.action === "edit" ? place.key : "" }); // a private page's key follows its title
  },
});

const jotter = inlineForm($("jot"), {
  more: () => ({ key: place.key }),
  onSent: (sent, now) => now.text.startsWith(sent.text) && jotter.fill({ text: now.text.slice(sent.text.length) }),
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
  new: () => write({}, { title: "", text: "", open: false, private: document.body.matches(".as-gm") }),
  edit() {
    const { key, version, title, text } = opened();
    const privacy = "private" in opened() ? { private: true } : {};
    const action = "communal" in opened() ? "edit" : "write";
    write({ action, key, version, ...privacy }, { title, text, open: false, private: false, ...privacy });
  },
  async cancel() {
    const isChanged = $("page-text").value !== (place.edit.key ? opened().text : "");
    if (!isChanged || (await confirmed("Throw away what you wrote?", [], "Throw it away"))) goTo({ edit: null });
  },
  back: () => goTo({ key: trail.pop() ?? "" }),
  versions() {
    everyVersion = true;
    refreshNotes();
  },
  open: () => askThen("open", `Let everyone write in “${opened().title}”?`, "Nobody is named for what they write. Its comments and earlier versions stay private.", "Open it"),
  close: () => sendFields("page", { action: "close", key: place.key }),
  share: () => askThen("share", `Show everyone “${opened().title}”?`, "Every seat will be able to read it.", "Show it"),
  discard: () => askThen("discard", `Discard “${opened().title}”?`, "It leaves the notebook, for everyone. You can restore it from Discarded pages.", "Discard it"),
  restore: ({ number }) => sendFields("page", { action: "restore", key: place.key, number: number ? Number(number) : null }),
};

$("notes").addEventListener("click", ({ target }) => {
  const { act, number } = target.closest("button")?.dataset ?? {};
  if (act) ACTS[act]({ number });
});

// A page is opened from the list, from a link, or from a button on the table.
document.addEventListener("click", (event) => {
  const control = event.target.closest("#notes [data-sheet], :is(a, button)[data-page]");
  if (!control) return;
  event.preventDefault();
  const { page, sheet } = control.dataset;
  if (sheet) return void document.dispatchEvent(new CustomEvent("show-sheet", { detail: sheet }));
  if (!control.matches("#page *")) trail = [];
  else if (page !== place.key) trail.push(place.key);
  heading = control.dataset.heading ?? "";
  goTo({ key: page });
  showTab("notes");
  $("reading").focus({ preventScroll: true });
});

onOutcome((sender, { reply, error, fields }) => {
  if (reply?.notice) Object.assign($("page-notice"), { textContent: `${reply.notice} Edit the page to choose.`, hidden: false });
  if (sender !== "page") return;
  $("page-refusal").textContent = error ?? "";
  if (reply && ["discard", "restore"].includes(fields.action) && fields.key === place.key) goTo({ key: "" });
});

// Permission to overwrite was given for the old title, so a new title withdraws it.
$("page-title").addEventListener("input", () => keptEdit.write((place.edit = { ...place.edit, overrule: false })));

// A new page is private or open, and not both.
$("writing").addEventListener("change", ({ target }) => {
  const other = { private: "open", open: "private" }[target.name];
  if (other && target.checked) editor.fill({ [other]: false });
});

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
