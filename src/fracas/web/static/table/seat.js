// Small questions about the table's data, as this page's seat sees it.

const names = (members) => members.map((each) => each.name);
const living = (cast) => cast.filter((each) => !each.dead);
const ownLiving = ({ cast, characters }) => names(living(cast)).filter((name) => characters.includes(name));

/** Returns the names of the players' characters. */
export const playersOf = ({ cast }) => names(cast.filter((each) => !each.npc));

/** Returns the names that this seat may speak as. */
export function speakersOf(table) {
  if (table.role === "gm") return ["GM", ...names(living(table.cast).filter((each) => !each.seated))];
  return ownLiving(table).length ? ownLiving(table) : table.characters;
}

/** Whether the page shows the story in place of the board. The board stays for a lesson, and while a result awaits a choice. */
export const isBetweenFights = ({ fighting, coach, waiting, middle }) => !fighting && !coach && !(waiting && middle);

/** Returns the page's `data-mode`, which selects its layout. */
export const modeOf = (table) => (isBetweenFights(table) ? "talk" : "fight");

/** Whether no scene has begun yet. */
export const isBeforeFirstScene = (table) => isBetweenFights(table) && !table.scene && !table.setting;

/** Returns the person who plays this character, or who is the GM. */
export const playerOf = ({ people }, name) => people.find((each) => (name === "GM" ? each.role === "gm" : each.characters?.includes(name)));

/** Returns the name under which a character's player chats. */
export const personOf = (table, name) => playerOf(table, name)?.name || name;

export const isAuthor = ({ role, characters }, { author }) => Boolean(author) && (role === "gm" || characters.includes(author));

/** Returns what the move panel says while it has no card and nobody is awaited. */
export function idleMessage(table) {
  if (!["gm", "player"].includes(table.role)) return "You are watching.";
  if (table.idle) return table.idle;
  if (table.role === "player" && !ownLiving(table).length) return "You have nobody left to play. The Menu has Take a character.";
  return isBetweenFights(table) ? "" : "Your moves will appear here.";
}

/** Returns a function that gives a name's attributes: whether it is this seat's own, and whether players cannot see it. */
export function nameAttributes({ characters, cast }) {
  const unseen = new Map(cast.map((each) => [each.name, each.unseen]));
  return (name) => ({ "data-mine": characters.includes(name), "data-unseen": unseen.get(name) });
}
