// The campaign's share of each update to the table's page.

import { updateGmTools } from "./gm-actions.js";
import { checkForNewPages } from "./unread-pages.js";
import "./mending.js";
import { refreshNotes } from "./notebook.js";
import { offerPreviously } from "./previously.js";
import "../table/full-text.js";
import { showTimes } from "../common/timestamps.js";
import { $ } from "../common/dom.js";

/** Call it once the new `entries` are on the page. `hasChanged` says whether some parts have changed. */
export function updateCampaign(table, hasChanged, entries) {
  $("notes").dataset.version = table.notebook;
  if (table.scenes) updateGmTools(table, hasChanged);
  refreshNotes();
  checkForNewPages().then((isNew) => isNew && refreshNotes());
  if (entries.some((entry) => entry.matches(".episode"))) offerPreviously();
}

new MutationObserver(() => showTimes($("log"))).observe($("log"), { childList: true });
offerPreviously();
