// The Alerts page: this phone's notifications, and its sound and buzz.

import { chime, isOn, turn } from "./chime.js";
import { $ } from "../common/dom.js";

const form = $("push-card");

function show(state) {
  for (const part of form.querySelectorAll("[data-if]")) part.hidden = !part.dataset.if.split(" ").includes(state);
}

async function hashed(text) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function subscribe(pushes) {
  const wanted = { userVisibleOnly: true, applicationServerKey: form.dataset.key };
  return pushes.subscribe(wanted).catch(async (fault) => {
    if (fault.name !== "InvalidStateError") throw fault;
    await (await pushes.getSubscription()).unsubscribe(); // it was for a server with another key
    return pushes.subscribe(wanted);
  });
}

async function offerNotifications() {
  if (!isSecureContext) return show("insecure");
  if (!("PushManager" in window)) return show("unable");
  if (Notification.permission === "denied") return show("denied");
  await navigator.serviceWorker.register("/worker.js");
  const pushes = (await navigator.serviceWorker.ready).pushManager;
  const address = (form.elements.address.value = (await pushes.getSubscription())?.endpoint ?? "");
  show(address && form.dataset.phones.includes(await hashed(address)) ? "on" : "off");
  $("allow").onclick = async () => {
    try {
      const { endpoint, keys } = (await subscribe(pushes)).toJSON();
      form.elements.address.value = endpoint;
      form.elements.keys.value = `${keys.p256dh} ${keys.auth}`;
      form.requestSubmit($("allowed"));
    } catch {
      show(Notification.permission === "denied" ? "denied" : "failed");
    }
  };
}

if (form) offerNotifications().catch(() => show("unable"));

for (const box of document.querySelectorAll("[data-chime]")) {
  box.checked = isOn(box.dataset.chime);
  box.closest("p").hidden = box.dataset.chime === "buzz" && !navigator.vibrate;
  box.onchange = () => {
    turn(box.dataset.chime, box.checked);
    if (box.checked) chime();
  };
}
