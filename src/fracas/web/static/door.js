// A link carries its token after the #, which no server logs. Trade it for a cookie.

async function enter() {
  const token = location.hash.slice(1);
  if (!/^[\w-]{20,}$/.test(token)) return;
  const table = location.pathname.split("/").slice(0, 3).join("/");
  const door = document.getElementById("door") ?? {};
  door.textContent = "Taking your seat…";
  try {
    const response = await fetch(`${table}/enter`, { method: "POST", body: new URLSearchParams({ token }) });
    history.replaceState(null, "", table);
    if (response.ok) location.replace(table);
    else door.textContent = (await response.json()).error.message;
  } catch {
    door.textContent = "The table cannot be reached. Check your connection, and reload this page.";
  }
}

addEventListener("hashchange", enter);
enter();
