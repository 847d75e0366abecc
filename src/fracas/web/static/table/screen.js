// The big screen: it follows the table, and has no controls.

import { $ } from "../elements.js";
import { follow } from "./live.js";
import { markMine, showParts } from "./parts.js";

let seq = Number($("table").dataset.seq);

function update({ seq: head, parts, dock }) {
  seq = head;
  showParts(parts);
  markMine([]);
  if (dock) $("waiting").textContent = dock.paused ? "The game is paused." : dock.waiting;
}

markMine([]);
follow({ after: () => seq, onUpdate: update, onOnline: (online) => ($("offline").hidden = online) });
