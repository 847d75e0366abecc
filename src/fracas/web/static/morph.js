// Changes the page in place to match new HTML, so that typing, picks, focus and caret survive.
// Elements pair up by `data-key` or id, else in order. `data-js-*` attributes and whatever is
// inside a `data-keep` element belong to the scripts, and are left alone.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.id ?? ""}`;
const isOurs = (name) => name === "open" || name.startsWith("data-js-");

export function morph(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) {
    if (!spare.has(keyOf(node))) spare.set(keyOf(node), []);
    spare.get(keyOf(node)).push(node);
  }
  const pairs = [...fresh.childNodes]
    .filter((node) => node.nodeType !== Node.TEXT_NODE || !isBetweenBlocks(node))
    .map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());

  // Moving an element takes its focus away, so the one that has it stays and the rest move.
  const anchor = pairs.find(([kept]) => kept?.contains(document.activeElement))?.[0];
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept) update(kept, node);
    if (kept && (kept === next || kept === anchor)) next = kept.nextSibling;
    else old.insertBefore(kept ?? node, next);
  }
}

function isBetweenBlocks(text) {
  const blocks = /^(DIV|DETAILS|FIELDSET|ARTICLE|FORM|P|LI)$/;
  return !text.data.trim() && blocks.test(text.nextSibling?.nodeName ?? "");
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOurs(name)) old.setAttribute(name, value);
  }
  morph(old, fresh);
}
