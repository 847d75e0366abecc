// Runs the form that adds an adventure. Its button names the chosen files, and hidden folders are left out.

import { $ } from "../common/dom.js";

const form = $("adding");
const send = form.querySelector("button");
const pickers = [...form.querySelectorAll("[type=file]")];

/** Whether a file is in a hidden folder, such as .obsidian or .git, which may be larger than the adventure. */
const isClutter = (file) => file.webkitRelativePath.includes("/.");

function show(picker) {
  const kept = new DataTransfer();
  for (const file of picker.files) if (!isClutter(file)) kept.items.add(file);
  if (kept.files.length < picker.files.length) picker.files = kept.files;
  for (const other of pickers) if (other !== picker) other.value = "";

  const files = [...picker.files];
  const folder = files[0]?.webkitRelativePath.split("/")[0];
  const what = folder || (files.length === 1 ? files[0].name : `${files.length} files`);
  const isTooLarge = files.reduce((sum, { size }) => sum + size, 0) > send.dataset.most;
  send.textContent = isTooLarge ? `Too large: ${what}` : `Add ${what}`;
  send.disabled = isTooLarge;
  send.hidden = !files.length;
}

form.addEventListener("change", ({ target }) => show(target));
show(pickers.find((each) => each.files.length) ?? pickers[0]);
