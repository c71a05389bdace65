// Starting, playing and following matches.

import { Emitter } from "./events.js";
import * as api from "./generated.js";
import type { RequestOptions, Requests } from "./requests.js";
import type { Stream } from "./stream.js";
import type { Subscriptions } from "./subscriptions.js";

export type Match = api.MatchFragment;
export type MatchSummary = api.MatchSummaryFragment;
export type Move = api.MoveFragment;
export type MatchUpdate = api.MatchUpdatesSubscription["matchUpdates"];
export type MyMatchUpdate = api.MyMatchUpdatesSubscription["myMatchUpdates"];
export type SentEmote = api.MatchEmotesSubscription["matchEmotes"];

export class Matches {
  /** A match, as a mutation of this client has left it. */
  private readonly changed = new Emitter<Match>();

  constructor(
    private readonly requests: Requests,
    private readonly subscriptions: Subscriptions,
  ) {}

  async get(id: string): Promise<Match | null> {
    return (await this.requests.send(api.GetMatch, { id })).match;
  }

  /** A page of the player's matches: newest first, or `byUrgency`. */
  async mine(page: api.MyMatchesQueryVariables = {}) {
    return (await this.requests.send(api.MyMatches, page)).myMatches;
  }

  /** How many matches wait for the player's move. */
  async turnCount(): Promise<number> {
    return (await this.requests.send(api.MyTurnCount, {})).myTurnCount;
  }

  async create(input: api.MatchInput, options?: RequestOptions): Promise<Match> {
    return (await this.requests.send(api.CreateMatch, { input }, options)).createMatch.match!;
  }

  async join(which: { matchId: string } | { inviteCode: string }): Promise<Match> {
    return (await this.requests.send(api.JoinMatch, which)).joinMatch.match!;
  }

  /** `match` is the position that the move was chosen in. If play has gone on, the move is refused. */
  async play(match: Pick<Match, "id" | "moveCount">, move: string | api.MoveInput, options?: RequestOptions) {
    if (typeof match?.moveCount !== "number") throw new TypeError("play() takes the match, and not only its id.");
    const input = typeof move === "string" ? { notation: move } : move;
    const variables = { matchId: match.id, move: input, moveNumber: match.moveCount + 1 };
    const { play } = await this.requests.send(api.Play, variables, options);
    this.changed.emit(play.match!);
    return { match: play.match!, move: play.move! };
  }

  async hint(matchId: string) {
    return (await this.requests.send(api.AskForHint, { matchId })).askForHint.hint!;
  }

  resign = (matchId: string) => this.act(api.Resign, matchId);
  abort = (matchId: string) => this.act(api.AbortMatch, matchId);
  leave = (matchId: string) => this.act(api.LeaveMatch, matchId);
  offerDraw = (matchId: string) => this.act(api.OfferDraw, matchId);
  acceptDraw = (matchId: string) => this.act(api.AcceptDraw, matchId);
  declineDraw = (matchId: string) => this.act(api.DeclineDraw, matchId);
  offerRematch = (matchId: string) => this.act(api.OfferRematch, matchId);
  acceptRematch = (matchId: string) => this.act(api.AcceptRematch, matchId);
  declineRematch = (matchId: string) => this.act(api.DeclineRematch, matchId);

  /**
   * The match as it changes, with each move once, until it is over. A slow reader gets the latest
   * state, and none gets a state from before its own last move. A change of a seat's `isConnected`
   * is an update too, with no moves.
   */
  follow(matchId: string, { afterMove = 0 }: { afterMove?: number } = {}): Stream<MatchUpdate> {
    let ownVersion = 0;
    let isOver = false;
    return this.subscriptions.follow(api.MatchUpdates, {
      variables: () => ({ matchId, afterMove }),
      read: ({ matchUpdates: update }): MatchUpdate[] => {
        if (isOver) return []; // the connection was lost between the last update and its `complete`
        isOver = update.match.outcome !== null;
        afterMove = update.match.moveCount;
        return [update];
      },
      merge: (earlier, later) => ({ match: later.match, moves: [...earlier.moves, ...later.moves] }),
      isOutdated: ({ match }) => match.version < ownVersion,
      whileOpen: () =>
        this.changed.listen(({ id, version }) => {
          if (id === matchId) ownVersion = Math.max(ownVersion, version);
        }),
    });
  }

  /** The player's unfinished matches, then `caughtUp`, then each change. Keep `at` as the next launch's `since`. */
  followMine({ since }: { since?: string } = {}): Stream<MyMatchUpdate> {
    const versions = new Map<string, number>();
    return this.subscriptions.follow(api.MyMatchUpdates, {
      variables: () => ({ since }),
      read: ({ myMatchUpdates: update }) => {
        since = update.at;
        if (!update.match) return [update];
        const { id, version } = update.match;
        if (versions.get(id) === version) return []; // each connection opens with every unfinished match
        versions.set(id, version);
        return [update];
      },
    });
  }

  /** All that can be said in a match. */
  async emotes() {
    return (await this.requests.send(api.Emotes, {})).emotes;
  }

  async sendEmote(matchId: string, emote: api.Emote): Promise<void> {
    await this.requests.send(api.SendEmote, { matchId, emote });
  }

  /** Emotes are not stored, so those sent while the connection is lost never come. */
  followEmotes(matchId: string): Stream<SentEmote> {
    return this.subscriptions.follow(api.MatchEmotes, {
      variables: () => ({ matchId }),
      read: ({ matchEmotes }) => [matchEmotes],
    });
  }

  private async act(mutation: typeof api.Resign, matchId: string): Promise<Match> {
    const match = (await this.requests.send(mutation, { matchId })).result.match!;
    this.changed.emit(match);
    return match;
  }
}
