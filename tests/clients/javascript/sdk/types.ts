// What the SDK's types must allow and refuse. It is compiled in a project that has installed the tarball.

import { hasCode, type Match, Stolik, type TypedDocument } from "@stolik/client";

declare const stolik: Stolik;
declare const match: Match;
declare const FIND: TypedDocument<{ findPlayer: { name: string } | null }, { id: string }>;

const name: string | undefined = (await stolik.request(FIND, { id: "1" })).findPlayer?.name;
// @ts-expect-error: a variable is missing
await stolik.request(FIND);
// @ts-expect-error: it was not selected
(await stolik.request(FIND, { id: "1" })).findPlayer?.id;
await stolik.request("{ me { id } }");
await stolik.request("query ($name: String) { findPlayer(name: $name) { id } }", { name });

await stolik.matches.play(match, { place: { color: "RED", at: "D5" } });
// @ts-expect-error: there is no such level
await stolik.matches.create({ game: "KOD", bots: ["GENIUS"] });
if (match.view?.__typename === "KodView") match.view.banned satisfies string[];
// @ts-expect-error: only one kind of view has it
match.view?.banned;
// @ts-expect-error: there is no such code
hasCode(new Error(), "STALE_MOVE");
stolik.on("connection", (isUp) => isUp satisfies boolean);
