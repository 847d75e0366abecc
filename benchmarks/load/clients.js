// Drives 100 tables on loopback, prints one line of JSON and stops: node clients.js KIND PORT SECONDS
const { setTimeout: sleep } = require("node:timers/promises");
const kinds = require("./tables.js");

const TABLES = 100;
const PACE = 100; // moves a second, over all tables
const [kind, port, seconds] = process.argv.slice(2);

/** Each table makes one move at a time: every `gap` milliseconds, or as fast as it can. */
async function play(tables, span, gap) {
  const start = performance.now();
  const waits = [];
  const turns = async (table, place) => {
    for (let due = start + (gap * place) / TABLES; due < start + span; due = gap ? due + gap : performance.now()) {
      // A move that is late because the last one was slow counts from when it was due.
      const early = due - performance.now();
      if (early > 0) await sleep(early);
      const sent = early > 0 ? performance.now() : due;
      await table.move();
      waits.push(performance.now() - sent);
    }
  };
  await Promise.all(tables.map(turns));
  waits.sort((a, b) => a - b);
  const at = (share) => waits[Math.floor(waits.length * share)];
  return { moves: waits.length, rate: (1000 * waits.length) / (performance.now() - start), p50: at(0.5), p99: at(0.99) };
}

async function main() {
  const tables = [];
  for (let id = 0; id < TABLES; id++) tables.push(await kinds[kind](port, id));
  const warming = await play(tables, 2000, 0);
  const { rate, moves } = await play(tables, seconds * 1000, 0);
  // Second, so that the tables have some history and are not all at the same point of a fight.
  const paced = await play(tables, seconds * 1000, (1000 * TABLES) / PACE);
  console.log(JSON.stringify({ ...paced, rate, moves: moves + paced.moves + warming.moves }));
  process.exit(0);
}

setTimeout(() => process.exit(1), (2 * seconds + 120) * 1000);
main();
