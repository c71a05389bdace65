// What the package exports.

export { Stolik } from "./client.js";
export { hasCode, StolikError } from "./errors.js";

export type { Player, SignIn } from "./auth.js";
export type { Events, SubscribeOptions } from "./client.js";
export type { TypedDocument } from "./documents.js";
export type { StolikErrorCode } from "./errors.js";
export type { Friend } from "./friends.js";
export type { BotLevel, ChallengeInput, Emote, Game, MatchInput, MoveInput, SeekInput } from "./generated.js";
export type { InboxUpdate, Notification } from "./inbox.js";
export type { Challenge, LobbyUpdate, Seek } from "./lobby.js";
export type { Match, MatchSummary, MatchUpdate, Move, MyMatchUpdate, SentEmote } from "./matches.js";
export type { AppState, KeyValueStorage, Options } from "./options.js";
export type { RequestOptions } from "./requests.js";
export type { Stream } from "./stream.js";
