// Passes each update of the table's page to the notebook, Previously and the GM's tools.

import { updateGmTools } from "./gm-actions.js";
import { checkForNewPages } from "./unread-pages.js";
import "./mending.js";
import { refreshNotes } from "./notebook.js";
import { offerPreviously } from "./previously.js";
import "../table/full-text.js";
import { showTimes } from "../common/timestamps.js";
import { $ } from "../common/dom.js";

/** Call this once the new `entries` are on the page. `hasChanged(...names)` says whether any of those parts changed. */
export function updateCampaign(table, hasChanged, entries) {
  $("notes").dataset.version = table.notebook;
  if (table.scenes) updateGmTools(table, hasChanged);
  refreshNotes();
  checkForNewPages().then((isNew) => isNew && refreshNotes());
  if (entries.some((entry) => entry.matches(".episode"))) offerPreviously();
}

new MutationObserver(() => showTimes($("log"))).observe($("log"), { childList: true });
offerPreviously();
