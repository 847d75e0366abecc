// A page that someone else has put in the notebook is news, until it or the list has been looked at.

import { $ } from "../common/dom.js";
import { tableStorage } from "../common/storage.js";
import { address } from "../common/requests.js";
import { parse } from "../common/morph.js";

const kept = tableStorage("localStorage", "pages");
let known = kept.read([]);
let pages = []; // others', the newest first
let version;

function show() {
  const news = pages.filter(({ key }) => !known.includes(key));
  $("new-pages").textContent = news.length || "";
  // A player's diary or a page of clues is no handout, and needs only the count.
  const handout = news.find((page) => page.isHandout);
  $("handout").hidden = !handout;
  $("handout").dataset.page = handout?.key ?? "";
  $("handout").textContent = `Read “${handout?.title ?? ""}”`;
}

/** They have opened the page with this key, or with none, the list. */
export function markPagesSeen(key) {
  kept.write((known = pages.map((page) => page.key).filter((each) => !key || each === key || known.includes(each))));
  show();
}

/** Resolves to whether the notebook has changed. */
export async function checkForNewPages() {
  const asked = $("notes").dataset.version;
  if (asked === version || $("table").dataset.guise) return false;
  version = asked;
  const html = await fetch(address("notebook")).then((reply) => reply.ok && reply.text()).catch(() => null);
  if (asked !== version) return false;
  if (!html) {
    version = undefined; // the next update asks again
    return false;
  }
  const rows = parse(html).querySelectorAll("li:not(.own, .discarded li)");
  pages = [...rows].map((row) => ({ key: row.dataset.key, title: row.querySelector("b").textContent, isHandout: "handout" in row.dataset }));
  show();
  return true;
}
