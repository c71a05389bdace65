// Finding an opponent: open matches, quick pairing and challenges.

import * as api from "./generated.js";
import type { Match } from "./matches.js";
import type { RequestOptions, Requests } from "./requests.js";
import type { Stream } from "./stream.js";
import type { Subscriptions } from "./subscriptions.js";

export type Challenge = api.ChallengeFragment;
export type Seek = api.SeekFragment;
export type LobbyUpdate = api.MyLobbyUpdatesSubscription["myLobbyUpdates"];

export class Lobby {
  constructor(
    private readonly requests: Requests,
    private readonly subscriptions: Subscriptions,
  ) {}

  /** A page of the public matches that have a free seat. */
  async openMatches(page: api.OpenMatchesQueryVariables = {}) {
    return (await this.requests.send(api.OpenMatches, page)).lobby;
  }

  /** Asks for quick pairing. Its `matchId` is set at once, or comes through `follow`. */
  async seek(input: api.SeekInput, options?: RequestOptions): Promise<Seek> {
    return (await this.requests.send(api.CreateSeek, { input }, options)).createSeek.seek!;
  }

  async cancelSeek(id: string): Promise<Seek> {
    return (await this.requests.send(api.CancelSeek, { id })).cancelSeek.seek!;
  }

  async challenge(input: api.ChallengeInput, options?: RequestOptions): Promise<Challenge> {
    return (await this.requests.send(api.CreateChallenge, { input }, options)).createChallenge.challenge!;
  }

  async acceptChallenge(id: string): Promise<Match> {
    return (await this.requests.send(api.AcceptChallenge, { id })).acceptChallenge.match!;
  }

  async declineChallenge(id: string): Promise<Challenge> {
    return (await this.requests.send(api.DeclineChallenge, { id })).declineChallenge.challenge!;
  }

  async cancelChallenge(id: string): Promise<Challenge> {
    return (await this.requests.send(api.CancelChallenge, { id })).cancelChallenge.challenge!;
  }

  /** The player's pending challenges and seeks, then `caughtUp`, then each that is made or settled. */
  follow(): Stream<LobbyUpdate> {
    const pending = new Map<string, LobbyUpdate>();
    let unconfirmed = new Map(pending);
    return this.subscriptions.follow(api.MyLobbyUpdates, {
      variables: () => {
        unconfirmed = new Map(pending);
        return {};
      },
      read: async ({ myLobbyUpdates: update }) => {
        const subject = update.challenge ?? update.seek;
        if (subject) {
          const isRepeat = subject.status === "PENDING" && pending.has(subject.id);
          unconfirmed.delete(subject.id);
          if (subject.status === "PENDING") pending.set(subject.id, update);
          else pending.delete(subject.id);
          return isRepeat ? [] : [update];
        }
        // What a new connection did not open with was settled while the client was away.
        const settled = await Promise.all([...unconfirmed.values()].map((missing) => this.readAgain(missing)));
        for (const id of unconfirmed.keys()) pending.delete(id);
        return [...settled.filter(({ challenge, seek }) => challenge ?? seek), update];
      },
    });
  }

  private async readAgain(update: LobbyUpdate): Promise<LobbyUpdate> {
    const { challenge, seek } = update;
    if (challenge) return { ...update, ...(await this.requests.send(api.GetChallenge, { id: challenge.id })) };
    return { ...update, ...(await this.requests.send(api.GetSeek, { id: seek!.id })) };
  }
}
