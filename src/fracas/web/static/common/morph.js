// Changes the page in place to match what is drawn afresh, so that focus, caret and scrolling survive.
// Elements pair up by `data-key` or id, else in order. An open fold and `data-js-*` attributes
// belong to the reader and the scripts, and are left alone.

import { el } from "./dom.js";

export const redraw = (element, ...children) => morph(element, el("div", {}, children));

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.id ?? ""}`;
const isText = (node) => node?.nodeType === Node.TEXT_NODE;
const isOurs = (name) => name === "open" || name.startsWith("data-js-");

export function morph(old, fresh) {
  const spare = new Map();
  for (const child of old.children) spare.set(keyOf(child), [...(spare.get(keyOf(child)) ?? []), child]);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const children of spare.values()) children.forEach((child) => child.remove());

  // Moving an element loses its focus and scrolling, so text gives way, and the focused one stays.
  const anchor = pairs.find(([kept]) => kept?.contains(document.activeElement))?.[0];
  const unused = new Set([...old.childNodes].filter(isText));
  let next = old.firstChild;
  for (const [paired, node] of pairs) {
    while (paired && isText(next)) next = next.nextSibling;
    const kept = isText(node) && isText(next) ? next : paired;
    unused.delete(kept);
    if (kept) update(kept, node);
    if (kept && (kept === next || kept === anchor)) next = kept.nextSibling;
    else old.insertBefore(kept ?? node, next);
  }
  for (const text of unused) text.remove();
}

function update(old, fresh) {
  if (isText(old)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOurs(name)) old.setAttribute(name, value);
  }
  if (old.matches("input, textarea")) {
    old.checked = fresh.checked;
    if (old.value !== fresh.value) old.value = fresh.value;
  } else morph(old, fresh);
}
