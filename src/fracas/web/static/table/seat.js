// What follows from the cast and from this page's seat.

const names = (members) => members.map((each) => each.name);
const living = (cast) => cast.filter((each) => !each.dead);
const ownLiving = ({ cast, characters }) => names(living(cast)).filter((name) => characters.includes(name));

/** The players' characters. */
export const playersOf = ({ cast }) => names(cast.filter((each) => !each.npc));

/** Those in whose voice this seat may speak. */
export function speakersOf(table) {
  if (table.role === "gm") return ["GM", ...names(living(table.cast).filter((each) => !each.seated))];
  return ownLiving(table).length ? ownLiving(table) : table.characters;
}

/** Between fights the story is the table. The board stays for a lesson, and while its roll or result awaits a choice. */
export const isBetweenFights = ({ fighting, coach, waiting, middle }) => !fighting && !coach && !(waiting && middle);

/** No scene has begun yet. */
export const isBeforeFirstScene = (table) => isBetweenFights(table) && !table.scene && !table.setting;

/** Whoever plays this character, or the GM. */
export const playerOf = ({ people }, name) => people.find((each) => (name === "GM" ? each.role === "gm" : each.characters?.includes(name)));

/** The name under which a character's player chats. */
export const personOf = (table, name) => playerOf(table, name)?.name || name;

export const isAuthor = ({ role, characters }, { author }) => Boolean(author) && (role === "gm" || characters.includes(author));

/** What the move panel says while it has no card, and nobody is awaited. */
export function idleMessage(table) {
  if (!["gm", "player"].includes(table.role)) return "You are watching.";
  if (table.idle) return table.idle;
  if (table.role === "player" && !ownLiving(table).length) return "You have nobody left to play. The Menu has Take a character.";
  return isBetweenFights(table) ? "" : "Your moves will appear here.";
}

/** The attributes that mark a seat's own characters, and for the GM those whom players do not see. */
export function nameAttributes({ characters, cast }) {
  const unseen = new Map(cast.map((each) => [each.name, each.unseen]));
  return (name) => ({ "data-mine": characters.includes(name), "data-unseen": unseen.get(name) });
}
