// Friends, requests, and recent opponents.

import * as api from "./generated.js";
import type { Requests } from "./requests.js";

export type Friend = api.FriendsFragment["nodes"][number];

export class Friends {
  constructor(private readonly requests: Requests) {}

  /** A page of the player's friends, by name. */
  async list(page: api.MyFriendsQueryVariables = {}) {
    return (await this.requests.send(api.MyFriends, page)).myFriends;
  }

  /** A page of the unanswered requests from and to the player, newest first. */
  async pending(page: api.MyFriendRequestsQueryVariables = {}) {
    return (await this.requests.send(api.MyFriendRequests, page)).myFriendRequests;
  }

  async recentOpponents(page: api.MyRecentOpponentsQueryVariables = {}) {
    return (await this.requests.send(api.MyRecentOpponents, page)).myRecentOpponents;
  }

  request = (playerId: string) => this.change(api.RequestFriendship, playerId);
  accept = (playerId: string) => this.change(api.AcceptFriendship, playerId);
  /** Also declines a request, or takes one back. */
  end = (playerId: string) => this.change(api.EndFriendship, playerId);

  private async change(mutation: typeof api.EndFriendship, playerId: string): Promise<api.FriendshipStatus> {
    return (await this.requests.send(mutation, { playerId })).result.status!;
  }
}
