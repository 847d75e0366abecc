// Following the table over a WebSocket, through sleep, lost connections and server restarts.
// While there is no socket, the page asks for the same updates every second.

import { $ } from "../common/dom.js";
import { address } from "../common/requests.js";

const SILENCE = 40000; // a silent socket has a heartbeat every 15 seconds
const POLL = 1000;
const HIDDEN_POLL = 15000; // so that a hidden tab's title can still say whose turn it is
const PATIENCE = 20000; // for a poll's reply

/** All that this page knows of the table: the parts in `live/updates.py`, and entries by number. */
const table = { entries: new Map() };

/** Applies an update to `table`, and returns the names of the parts that changed. */
function patch({ seq, parts = {}, items = {}, entries = [] }) {
  // A new socket sends every part again.
  const differing = Object.keys(parts).filter((name) => JSON.stringify(parts[name]) !== JSON.stringify(table[name]));
  Object.assign(table, parts, { seq });
  for (const [name, changed] of Object.entries(items)) table[name] = Object.assign([...table[name]], changed);
  for (const entry of entries) table.entries.set(entry.seq, entry);
  return new Set([...differing, ...Object.keys(items)]);
}

/** Calls `onUpdate(table, { changed, entries, returning })` for each update, starting with the one inside the page. */
export function follow(onUpdate) {
  const offline = $("offline").textContent;
  let socket = null;
  let isLive = false; // the socket has sent its first update
  let asking, timer;
  let seat; // for which the page was drawn
  let returning = true; // whether the page may have missed something

  function later(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function take(update) {
    if (update.seat && update.seat !== (seat ??= update.seat)) return location.reload();
    onUpdate(table, { changed: patch(update), entries: update.entries ?? [], returning });
    returning = false;
  }

  const tellSight = () => isLive && socket.send(document.hidden ? "hidden" : "shown");

  function open() {
    socket = new WebSocket(location.origin.replace("http", "ws") + address("live", { after: table.seq }));
    socket.onclose = () => (isLive ? startAgain() : (socket = null));
    socket.onmessage = ({ data }) => {
      const isFirst = !isLive;
      isLive = true;
      asking?.abort();
      later(SILENCE, startAgain);
      $("offline").hidden = true;
      if (isFirst) tellSight();
      if (data) take(JSON.parse(data));
    };
  }

  /** Asks for an update over HTTP. Unlike a refused socket, the reply says what is wrong. */
  async function poll() {
    asking?.abort();
    const mine = (asking = new AbortController());
    later(PATIENCE, () => mine.abort());
    const connected = table.people.map((each) => Number(Boolean(each.connected))).join("");
    const query = { after: table.seq, if_new: !returning, in_sight: !document.hidden, connected };
    const response = await fetch(address("update", query), { signal: mine.signal }).catch(() => null);
    const update = response?.status === 200 && (await response.json().catch(() => null));
    const fault = response?.status === 500 && (await response.json().catch(() => null))?.error?.message;
    if (isLive || asking !== mine) return;
    if ([401, 404].includes(response?.status)) return location.reload();
    const isOnline = Boolean(update) || response?.status === 204;
    Object.assign($("offline"), { hidden: isOnline, textContent: fault || offline });
    later(document.hidden ? HIDDEN_POLL : POLL, poll);
    if (update) take(update);
    returning = !isOnline;
    if (isOnline && !socket) open();
  }

  /** Drops the socket and reconnects, since a phone that has slept may hold a dead socket without knowing. */
  function startAgain() {
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    [socket, isLive, returning] = [null, false, true];
    poll();
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? tellSight() : startAgain()));
  document.addEventListener("entered", startAgain);
  document.addEventListener("moved", () => isLive || poll());
  addEventListener("online", startAgain);
  addEventListener("offline", startAgain);
  addEventListener("pageshow", ({ persisted }) => persisted && startAgain());
  take(JSON.parse($("table").dataset.update));
  open();
  later(POLL, poll);
}
