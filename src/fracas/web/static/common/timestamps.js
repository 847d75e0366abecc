// Fills in `<time>` elements, in the reader's own time zone.

const CLOCK = { hour: "numeric", minute: "2-digit" };
const DATE = { year: "numeric", month: "short", day: "numeric", ...CLOCK };
let formats;

/** This waits for the next frame, since a browser is slow to load its calendars and the card should not wait. */
export const showTimes = (within) => requestAnimationFrame(() => setTimeout(fill, 0, within));

function fill(within) {
  const [today, earlier] = (formats ??= [CLOCK, DATE].map((parts) => new Intl.DateTimeFormat(undefined, parts)));
  for (const time of within.querySelectorAll("time[data-at]:empty")) {
    const then = new Date(time.dataset.at * 1000);
    if (Number.isNaN(then.getTime())) continue; // an import may hold any number
    time.dateTime = then.toISOString();
    time.textContent = (then.toDateString() === new Date().toDateString() ? today : earlier).format(then);
  }
}
