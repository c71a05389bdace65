// Signs in, and plays Flotylla against a bot, at random: npm start -- [SERVER]

import { Stolik } from "@stolik/client";

const stolik = new Stolik({ url: process.argv[2] ?? "http://127.0.0.1:8000" });
stolik.on("connection", (isUp) => console.log(isUp ? "Connected again." : "Reconnecting…"));

const { player } = await stolik.auth.signInAsGuest();
const { id } = await stolik.matches.create({ game: "FLOTYLLA", bots: ["MEDIUM"] });
console.log(`${player.name} plays match ${id}.`);

for await (const { match, moves } of stolik.matches.follow(id)) {
  for (const { number, seat, notation, shot } of moves) {
    console.log(`${number}. seat ${seat}: ${notation} ${shot?.result ?? ""}`);
  }
  if (match.outcome) {
    console.log(`${match.outcome.reason}: seat ${match.outcome.winner} wins.`);
  } else if (match.legalMoves.length > 0) {
    console.log(`My turn, with ${stolik.clock.secondsLeft(match)?.toFixed()} s left.`);
    const choice = Math.floor(Math.random() * match.legalMoves.length);
    await stolik.matches.play(match, match.legalMoves[choice]);
  }
}
