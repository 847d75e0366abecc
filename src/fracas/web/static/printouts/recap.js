// The recap's page. Its lines get their buttons only on request, since a long story has thousands.

import { $, button } from "../common/dom.js";
import { tableStorage } from "../common/storage.js";
import "../campaign/mending.js";

const isMending = tableStorage("sessionStorage", "mending");

function show(on) {
  isMending.write(on || null);
  $("mend-lines").ariaPressed = String(on);
  $("book").classList.toggle("mending", on);
  if (!on) return;
  for (const line of $("book").querySelectorAll("[data-seq]")) {
    if (!line.querySelector(".mend")) line.append(button({ class: "mend no-print" }, line.matches(".struck") ? "Put back" : "Mend"));
  }
}

if ($("mend-lines")) {
  $("mend-lines").addEventListener("click", () => show(!isMending.read(false)));
  show(isMending.read(false));
}
document.addEventListener("moved", () => location.reload());
