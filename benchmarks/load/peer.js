// boardgame.io with a trivial five-seat game: node peer.js PORT [FOLDER FOR ITS FILE STORE]
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);
const game = {
  name: "count",
  setup: () => ({ count: 0 }),
  moves: { add: ({ G }) => void (G.count += 1) },
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
};
const server = Server({ games: [game], origins: [Origins.LOCALHOST], db: dir && new FlatFile({ dir }) });

// Its own run() would listen on every address.
Promise.resolve(server.db.connect()).then(() => server.app.listen(Number(port), "127.0.0.1"));
