// Where the story had got to, after a break or as an episode begins. Each is shown until dismissed.

import { $ } from "../elements.js";
import { keeper } from "../keeper.js";
import { address } from "../server.js";
import { parse } from "../table/morph.js";

const dismissed = keeper("localStorage", "previously");
const until = () => $("previous").firstElementChild?.dataset.until;

export async function offerPreviously() {
  const response = await fetch(address("previously")).catch(() => null);
  if (response?.status !== 200) return;
  $("previous").replaceChildren(parse(await response.text()));
  $("previously").hidden = dismissed.read() === until();
}

export function dismissPreviously() {
  if ($("previously").hidden) return;
  dismissed.write(until());
  $("previously").hidden = true;
}

$("previously").querySelector("button").addEventListener("click", dismissPreviously);
$("dock").addEventListener("click", dismissPreviously); // whoever picks up their card wants to see the table
