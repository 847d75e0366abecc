// Following the table's stream, through sleep, lost connections and server restarts.

import { tableId } from "./server.js";

const SILENCE = 40000; // the server sends a heartbeat every 15 seconds
const RETRY = 1500;
// A browser allows six connections to a host, so a hidden tab gives its own up. It looks in
// now and then, so that its title can still say whose turn it is.
const HIDDEN_RETRY = 15000;

export function follow({ after, onUpdate, onOnline }) {
  let source, timer;

  function later(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function rest(delay) {
    source?.close();
    later(delay, connect);
  }

  function heard() {
    onOnline(true);
    if (document.hidden) rest(HIDDEN_RETRY);
    else later(SILENCE, lost);
  }

  async function lost() {
    onOnline(false);
    rest(document.hidden ? HIDDEN_RETRY : RETRY);
    // A stream that is refused says nothing of why.
    const response = await fetch(`/api/tables/${tableId}`).catch(() => null);
    if ([401, 404].includes(response?.status)) location.reload();
  }

  function connect() {
    source?.close();
    later(SILENCE, lost);
    source = new EventSource(`/t/${tableId}/stream?after=${after()}`);
    let first = true;
    source.addEventListener("update", ({ data }) => {
      onUpdate(JSON.parse(data), first);
      first = false;
      heard();
    });
    source.addEventListener("heartbeat", heard);
    source.addEventListener("gone", () => location.reload());
    source.addEventListener("error", lost);
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? rest(HIDDEN_RETRY) : connect()));
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}
