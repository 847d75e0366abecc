// Saving a file from an iPhone's Home Screen app, where a plain link opens a preview with no way back.

import { confirmed } from "./confirm.js";

async function fileAt({ href, download }) {
  // The page's security policy lets no script fetch a data: address.
  if (href.startsWith("data:")) return new File([Uint8Array.from(atob(href.split(",")[1]), (byte) => byte.charCodeAt(0))], download);
  const response = await fetch(href, { headers: { Accept: "application/json" } }).catch(() => null);
  if (!response?.ok) throw new Error((await response?.json().catch(() => null))?.error?.message ?? "Fracas cannot be reached. Try again.");
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

async function share(file) {
  // There is no share sheet on plain HTTP.
  if (!navigator.canShare?.({ files: [file] })) throw new Error("This app cannot save files. Open the table in Safari, and save it there.");
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    // The sheet opens only just after a tap, and a large file takes longer to arrive.
    if (error.name === "NotAllowedError") return (await confirmed("Your file is ready", [file.name], "Save it")) && share(file);
    if (error.name !== "AbortError") throw error;
  }
}

export async function saveByShareSheet(link) {
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  try {
    await share(await fileAt(link));
  } catch (error) {
    alert(error.message);
  }
  link.ariaBusy = null;
}
