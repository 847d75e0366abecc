// Draws the sheets that can be taken, as the table draws them.

import { drawSheet } from "../table/board.js";

for (const place of document.querySelectorAll("[data-sheet]")) place.replaceWith(drawSheet(JSON.parse(place.dataset.sheet)));
