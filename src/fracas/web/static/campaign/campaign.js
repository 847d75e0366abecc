// The campaign's share of each update to the table's page.

import { takeGmTools } from "./gm.js";
import { lookForPages } from "./handouts.js";
import "./mending.js";
import { refreshNotes } from "./notebook.js";
import { offerPreviously } from "./previously.js";
import "./said.js";
import { showTimes } from "./times.js";
import { $ } from "../elements.js";

/** Call it once the new `entries` are on the page. `isAny` says whether some parts have changed. */
export function takeCampaign(table, isAny, entries) {
  $("notes").dataset.version = table.notebook;
  if (table.scenes) takeGmTools(table, isAny);
  refreshNotes();
  lookForPages().then((hasChanged) => hasChanged && refreshNotes());
  if (entries.some((entry) => entry.matches(".episode"))) offerPreviously();
}

new MutationObserver(() => showTimes($("log"))).observe($("log"), { childList: true });
offerPreviously();
