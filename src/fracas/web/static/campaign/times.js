// When each entry was made, in the reader's own time zone.

const CLOCK = { hour: "numeric", minute: "2-digit" };
const today = new Intl.DateTimeFormat(undefined, CLOCK);
const earlier = new Intl.DateTimeFormat(undefined, { year: "numeric", month: "short", day: "numeric", ...CLOCK });

export function showTimes(within) {
  for (const time of within.querySelectorAll("time[data-at]:empty")) {
    const then = new Date(time.dataset.at * 1000);
    if (Number.isNaN(then.getTime())) continue; // an import may hold any number
    time.dateTime = then.toISOString();
    time.textContent = (then.toDateString() === new Date().toDateString() ? today : earlier).format(then);
  }
}
