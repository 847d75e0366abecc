// What a page keeps in the browser, for its own table.

import { guise, tableId } from "./requests.js";

const refused = new Map(); // a browser may refuse storage; then things are kept while the page is open

export function tableStorage(kind, name) {
  const key = `${tableId}/${name}${guise ? `/${guise}` : ""}`;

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
    /** `listener` hears when another tab has written it. */
    onChange: (listener) => addEventListener("storage", (event) => event.key === key && listener()),
  };
}

/** For what is not yet sent. It outlives the tab, and no other seat in this browser is shown it. */
export const seatStorage = (name) => tableStorage("localStorage", `${document.body.dataset.seatId}/${name}`);
