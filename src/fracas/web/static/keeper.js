// What a page keeps in the browser, for its own table.

import { guise, tableId } from "./server.js";

/** A browser may refuse storage; then things are kept for as long as the page is open. */
export function keeper(kind, name) {
  const key = `${tableId}/${name}${guise ? `/${guise}` : ""}`;
  return {
    read(otherwise) {
      try {
        return JSON.parse(window[kind].getItem(key)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    write(value) {
      try {
        window[kind].setItem(key, JSON.stringify(value));
      } catch {
        // The caller still holds the value.
      }
    },
  };
}
