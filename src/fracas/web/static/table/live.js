// Following the table, through sleep, lost connections and server restarts.
//
// A browser allows six connections to a host, and a stream holds one. So only the first few windows
// in sight stream. The others poll for the same updates, as does one whose stream says nothing.

import { $ } from "../elements.js";
import { address } from "../server.js";

const STREAMS = 3;
const GREETING = 4000; // a stream sends an update at once, unless a proxy holds it back
const SILENCE = 40000; // and then a heartbeat every 15 seconds
const POLL = 1000;
const HIDDEN_POLL = 15000; // so that a hidden tab's title can still say whose turn it is
const PATIENCE = 20000; // for a poll's reply

/** Queue with this browser's other windows. `onChange` hears when this one's turn comes or goes. */
function queueForStream(onChange) {
  const channel = new BroadcastChannel("fracas-streams");
  const ahead = new Set();
  let ticket = null;
  const mayStream = () => ticket !== null && ahead.size < STREAMS;

  channel.onmessage = ({ data: { here, left } }) => {
    if (ticket === null) return;
    const before = mayStream();
    if (left) ahead.delete(left);
    else if (here < ticket) ahead.add(here);
    else channel.postMessage({ here: ticket });
    if (mayStream() !== before) onChange();
  };

  function leave() {
    if (ticket !== null) channel.postMessage({ left: ticket });
    ticket = null;
    ahead.clear();
  }

  function join() {
    if (ticket !== null) return;
    ticket = `${Date.now()} ${Math.random()}`;
    channel.postMessage({ here: ticket });
  }

  return { mayStream, join, leave };
}

/** A part comes whole, or as new lines among runs of the old ones. */
function patched(old, part) {
  if (!Array.isArray(part)) return part;
  const lines = old.split("\n");
  return part.flatMap((piece) => (Array.isArray(piece) ? lines.slice(...piece) : piece)).join("\n");
}

export function follow({ after, onUpdate, onOnline }) {
  const queue = queueForStream(connect);
  const held = {}; // each part's HTML, as last sent
  let hangUp, timer;
  let first = true; // whether the next update is the first since a break
  let isNew = true; // a page that has just been drawn has missed nothing
  let muted = false; // whether a stream has stayed open and said nothing
  let greeting = GREETING; // shorter once one has, so that a phone that wakes is not kept waiting

  function later(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function take(update) {
    if (update.seat && update.seat !== $("table").dataset.seat) return location.reload();
    for (const [id, part] of Object.entries(update.parts)) update.parts[id] = held[id] = patched(held[id], part);
    onUpdate(update, first && !isNew);
    first = isNew = false;
  }

  function stream() {
    const source = new EventSource(address("stream", { after: after() }));
    hangUp = () => source.close();
    first = true;

    function giveUp() {
      [muted, greeting] = [true, POLL];
      poll();
    }

    /** A proxy passes on each buffer that fills, so a stream may greet the page and yet run behind. */
    async function checkUp(had) {
      if (source.readyState !== EventSource.OPEN) return;
      if (after() === had) return giveUp();
      const query = { after: after(), if_new: true };
      const response = await fetch(address("update", query)).catch(() => null);
      if (response?.status === 200) setTimeout(checkUp, POLL, query.after);
    }

    function heard() {
      onOnline(true);
      later(SILENCE, giveUp);
    }

    later(greeting, giveUp);
    setTimeout(checkUp, greeting);
    source.addEventListener("update", ({ data }) => {
      take(JSON.parse(data));
      heard();
    });
    source.addEventListener("heartbeat", heard);
    source.addEventListener("gone", () => location.reload());
    source.addEventListener("error", poll); // a stream that is refused says nothing of why
  }

  async function poll() {
    hangUp?.();
    const asking = new AbortController();
    let wanted = true;
    hangUp = () => {
      wanted = false;
      asking.abort();
    };
    later(PATIENCE, () => asking.abort());
    const query = { after: after(), if_new: !first, in_sight: !document.hidden };
    const response = await fetch(address("update", query), { signal: asking.signal }).catch(() => null);
    const update = response?.status === 200 && (await response.json().catch(() => null));
    if (!wanted) return;
    if ([401, 404].includes(response?.status)) return location.reload();
    const online = Boolean(update) || response?.status === 204;
    later(document.hidden ? HIDDEN_POLL : POLL, connect);
    onOnline(online);
    if (update) take(update);
    // The silence was the network's, then, and a stream is worth another try.
    if (!online) [first, isNew, muted, greeting] = [true, false, false, GREETING];
  }

  function connect() {
    hangUp?.();
    if (queue.mayStream() && !muted) stream();
    else poll();
  }

  function start() {
    [first, muted] = [true, false];
    if (document.hidden) queue.leave();
    else queue.join();
    isNew &&= !document.hidden;
    connect();
  }

  document.addEventListener("visibilitychange", start);
  document.addEventListener("entered", start);
  document.addEventListener("moved", () => (muted || first || !queue.mayStream()) && poll());
  addEventListener("online", start);
  addEventListener("offline", poll);
  addEventListener("pagehide", queue.leave);
  addEventListener("pageshow", ({ persisted }) => persisted && start());
  start();
}
