// Stores each mover's last target. Their next card starts with it picked, until the conflict ends.

import { seatStorage } from "../common/storage.js";

const kept = seatStorage("targets"); // `{ occasion, ids }`, with an option's id for each mover

export const lastTarget = (who) => kept.read()?.ids[who];

export function keepTarget(who, id, occasion) {
  kept.write({ occasion, ids: { ...kept.read()?.ids, [who]: id } });
}

export function dropExpiredTargets(occasion) {
  if (kept.read()?.occasion !== occasion) kept.clear();
}
