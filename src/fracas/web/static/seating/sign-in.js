// Signs a browser in from a seat's link. The token is after the #, which no server logs, and is traded for a cookie.

/** The sign-in page has fetched all that the table needs, so it becomes the table, with no second page load. */
function becomeTable(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.head.append(...page.querySelectorAll("link[rel=manifest], link[rel=apple-touch-icon]"));
  document.body.replaceWith(page.body);
  import("../table.js").catch(() => location.reload());
}

async function enter() {
  const token = location.hash.slice(1);
  if (!/^[\w-]{20,}$/.test(token)) return;
  const table = location.pathname.split("/").slice(0, 3).join("/");
  const status = document.getElementById("sign-in-status");
  const say = (text) => status && (status.textContent = text);
  say("Taking your seat…");
  document.getElementById("elsewhere")?.remove();
  try {
    const body = new URLSearchParams({ token, draw: Boolean(status) && location.pathname + location.search === table });
    const response = await fetch(`${table}/enter`, { method: "POST", body });
    history.replaceState(null, "", location.pathname + location.search);
    const viewingAs = response.headers.get("Fracas-As");
    if (!response.ok) say((await response.json()).error.message);
    else if (viewingAs && !document.querySelector("[data-viewing-as]")) location.replace(`${location.pathname}?as=${viewingAs}`);
    else if (document.getElementById("table")) document.dispatchEvent(new Event("entered")); // it reloads for a new seat
    else if (response.status === 200) becomeTable(await response.text());
    else location.replace(table + location.search);
  } catch {
    say("The table cannot be reached. Check your connection, and reload this page.");
  }
}

addEventListener("hashchange", enter);
if (document.readyState === "loading") addEventListener("DOMContentLoaded", enter);
else enter();
