// Stores JSON values in localStorage or sessionStorage, under keys that start with the table's id.

import { viewingAs, tableId } from "./requests.js";

const refused = new Map(); // a browser may refuse storage; then things are kept while the page is open

export function tableStorage(kind, name) {
  const key = `${tableId}/${name}${viewingAs ? `/${viewingAs}` : ""}`;

  function write(value) {
    const text = JSON.stringify(value);
    try {
      if (value === null) window[kind].removeItem(key);
      else window[kind].setItem(key, text);
      refused.delete(key);
    } catch {
      refused.set(key, text);
    }
  }

  return {
    read(otherwise) {
      try {
        return JSON.parse(refused.get(key) ?? window[kind].getItem(key)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    write,
    clear: () => write(null),
    /** Calls `listener` when another tab writes this value. */
    onChange: (listener) => addEventListener("storage", (event) => event.key === key && listener()),
  };
}

/** Stores what is not yet sent. It survives closing the tab, and no other seat in this browser sees it. */
export const seatStorage = (name) => tableStorage("localStorage", `${document.body.dataset.seatId}/${name}`);
