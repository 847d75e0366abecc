// Counts the notebook pages by other people that this browser has not seen yet, and offers the newest handout.

import { $ } from "../common/dom.js";
import { tableStorage } from "../common/storage.js";
import { address, fetchText } from "../common/requests.js";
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

/** Marks the page with this key as seen. With no key, it marks every page. */
export function markPagesSeen(key) {
  kept.write((known = pages.map((page) => page.key).filter((each) => !key || each === key || known.includes(each))));
  show();
}

/** Resolves to whether the notebook has changed. */
export async function checkForNewPages() {
  const asked = $("notes").dataset.version;
  if (asked === version || $("table").dataset.viewingAs) return false;
  version = asked;
  const html = await fetchText(address("notebook"));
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
