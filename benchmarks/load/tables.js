// A table of five connected seats on each server. `move()` resolves when the last seat has it.
const http = require("node:http");
const WebSocket = require("ws");
const { io } = require("socket.io-client");

const SEATS = 5;
const HOST = "127.0.0.1";

/** Resolves a waiter once every seat has heard of a given move. */
class Heard {
  latest = Array(SEATS).fill(-1);

  note(seat, number) {
    this.latest[seat] = number;
    if (this.waiter && Math.min(...this.latest) >= this.waiter.number) this.waiter.resolve();
  }

  all(number) {
    return new Promise((resolve) => {
      this.waiter = { number, resolve };
      this.note(0, this.latest[0]);
    });
  }
}

async function peerTable(port, id) {
  const heard = new Heard();
  const sockets = heard.latest.map((_, seat) => {
    const socket = io(`http://${HOST}:${port}/count`, { transports: ["websocket"], forceNew: true });
    socket.on("sync", (_, { state }) => heard.note(seat, state._stateID));
    socket.on("update", (_, state) => heard.note(seat, state._stateID));
    return socket;
  });
  for (const [seat, socket] of sockets.entries()) {
    socket.emit("sync", `match-${id}`, String(seat), undefined, SEATS);
    await new Promise((resolve) => socket.once("sync", resolve));
  }
  let made = 0;
  return {
    move() {
      const playerID = String(made % SEATS);
      const action = { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID } };
      sockets[playerID].emit("update", action, made, `match-${id}`, playerID);
      return heard.all(++made);
    },
  };
}

const PLAYERS = ["Sam", "Pastor", "Daniel", "Ruth"];
const NARRATION = "The corn moves, though there is no wind.";
const sheet = (name, dice) => ({ name, cool: 999, breath: 999, blood: 999, traits: { Grit: dice } });
const SCENARIO = {
  game: "ill-harvest",
  rules: { "foe-sheets": "veiled" },
  characters: [
    { ...sheet("Creature", 12), npc: true },
    { ...sheet("Lurker", 6), npc: true, hidden: true },
    ...PLAYERS.map((name) => sheet(name, 4)),
  ],
};

/** A legal move, so that the table plays one whole conflict after another. */
function nextMove({ waiting, characters, challenge, out }) {
  const [who, choice] = Object.entries(waiting)[0] ?? ["GM", "open"];
  const hand = characters[who]?.active;
  const foe = who === "Creature" ? PLAYERS.find((name) => !out.includes(name)) : "Creature";
  const words = {
    open: () => `conflict blood Creature vs ${PLAYERS.join(", ")}`,
    bring: () => "bring Grit",
    turn: () => `challenge ${foe} with ${hand[0]}`,
    answer() {
      let short = challenge.dice[0];
      return `answer ${hand.filter((face) => short > 0 && (short -= face) < 99).join(" ")}`;
    },
    spoils: () => `injure ${foe}`,
    shed: () => "shed cool",
  };
  return [who, `${who}: ${words[choice]()} -- ${NARRATION}`];
}

const agent = new http.Agent({ keepAlive: true, maxFreeSockets: 1000 });

function call(port, method, path, token, body) {
  return new Promise((resolve, reject) => {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    http.request({ host: HOST, port, method, path, headers, agent }, resolve).on("error", reject).end(JSON.stringify(body));
  });
}

async function json(replying) {
  const reply = await replying;
  const text = await new Promise((resolve) => {
    const chunks = [];
    reply.on("data", (chunk) => chunks.push(chunk)).on("end", () => resolve(Buffer.concat(chunks)));
  });
  if (reply.statusCode >= 300) throw new Error(`${reply.statusCode} ${text}`);
  return JSON.parse(text);
}

async function apiTable(port) {
  const { id, seats } = await json(call(port, "POST", "/api/tables", "", SCENARIO));
  const heard = new Heard();
  for (const [seat, token] of Object.values(seats).entries()) {
    const stream = await call(port, "GET", `/api/tables/${id}/events`, token);
    let pending = "";
    stream.setEncoding("utf8").on("data", (text) => {
      const messages = (pending + text).split("\n\n");
      pending = messages.pop();
      for (const message of messages.filter((each) => each.startsWith("event: update"))) {
        const [, number, data] = message.split("\n");
        JSON.parse(data.slice("data: ".length)); // as the peer's clients parse theirs
        heard.note(seat, Number(number.slice("id: ".length)));
      }
    });
  }
  let state = await json(call(port, "GET", `/api/tables/${id}`, seats.GM));
  return {
    async move() {
      const [who, line] = nextMove(state);
      // The last reply may have been a player's, whose view of the Creature's prompt is veiled.
      const body = { line, request_id: String(state.seq), prompt_id: seats[who] && state.prompt_ids[who] };
      state = await json(call(port, "POST", `/api/tables/${id}/moves`, seats[who] ?? seats.GM, body));
      await heard.all(state.seq);
    },
  };
}

/** The same move as `nextMove`, filled in on a card. */
function nextCard({ cards: [{ id, who, awaited, occasion, offers }], middle }) {
  const label = { bring: "Bring and roll", turn: "Challenge", spoils: "Injure", shed: "Shed Pain" }[awaited];
  const offer = offers.find((each) => each.label === label) ?? offers[0];
  const picks = {};
  for (const { slot, options } of offer.choices) {
    const named = (names) => options.filter((option) => names.includes(option.label));
    let picked = { kind: named(["Blood"]), side: named(["Creature"]), others: named(PLAYERS) }[slot];
    if (awaited === "answer") {
      let short = middle.facts[0].faces[0];
      picked = options.filter(({ label: face }) => short > 0 && (short -= face) < 99);
    }
    picks[slot] = (picked ?? options.slice(0, 1)).map(({ value }) => value);
  }
  return { who, occasion, offer: offer.label, picks, narration: NARRATION, prompt_id: id };
}

/** Each seat is a page: it holds what its socket is sent, and posts its cards as ids. */
async function pagesTable(port) {
  const { id, seats } = await json(call(port, "POST", "/api/tables", "", SCENARIO));
  const heard = new Heard();
  const pages = Object.values(seats).map((token, seat) => {
    const page = { token };
    const socket = new WebSocket(`ws://${HOST}:${port}/t/${id}/live`, { headers: { Authorization: `Bearer ${token}` } });
    socket.on("message", (data) => {
      if (!data.length) return; // a heartbeat
      const { seq, parts, items } = JSON.parse(data);
      Object.assign(page, parts, { seq });
      for (const [name, changed] of Object.entries(items)) Object.assign(page[name], changed);
      heard.note(seat, seq);
    });
    return page;
  });
  await heard.all(0);
  return {
    async move() {
      const page = pages.find((each) => each.turn) ?? pages[0];
      const body = { ...nextCard(page), request_id: String(page.seq) };
      const { seq } = await json(call(port, "POST", `/t/${id}/moves`, page.token, body));
      await heard.all(seq);
    },
  };
}

module.exports = { peer: peerTable, api: apiTable, pages: pagesTable };
