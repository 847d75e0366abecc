// The campaign's share of each update to the table's page.

import { offerRemoval, takeAsides } from "./asides.js";
import { takeGmParts } from "./gm.js";
import { lookForPages } from "./handouts.js";
import { refreshNotes } from "./notebook.js";
import { offerPreviously } from "./previously.js";
import "./said.js";
import { showTimes } from "./times.js";
import { $ } from "../elements.js";

/** Call it once the `parts` and the new `entries` are on the page. */
export function takeCampaign(parts, entries) {
  takeAsides();
  offerRemoval();
  takeGmParts(parts);
  refreshNotes();
  lookForPages().then((hasChanged) => hasChanged && refreshNotes());
  if (entries.some((entry) => entry.matches(".episode"))) offerPreviously();
}

new MutationObserver(() => {
  showTimes($("log"));
  offerRemoval();
}).observe($("log"), { childList: true });
showTimes($("log"));
offerPreviously();
