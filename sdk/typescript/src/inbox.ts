// The player's notifications, and the devices that they are pushed to.

import * as api from "./generated.js";
import type { Requests } from "./requests.js";
import type { Stream } from "./stream.js";
import type { Subscriptions } from "./subscriptions.js";

export type Notification = api.NotificationFragment;
export type InboxUpdate = api.MyNotificationUpdatesSubscription["myNotificationUpdates"];

export class Inbox {
  constructor(
    private readonly requests: Requests,
    private readonly subscriptions: Subscriptions,
  ) {}

  /** A page of the notifications, newest first. */
  async list(page: api.MyNotificationsQueryVariables = {}) {
    return (await this.requests.send(api.MyNotifications, page)).myNotifications;
  }

  /** All of them, with no argument. Gives how many are still unread. */
  async markRead(which: { ids?: string[]; matchId?: string } = {}): Promise<number> {
    return (await this.requests.send(api.MarkNotificationsRead, which)).markNotificationsRead.unreadCount!;
  }

  /** `caughtUp` with the unread count, then each notification that comes or is read. */
  follow({ since }: { since?: string } = {}): Stream<InboxUpdate> {
    return this.subscriptions.follow(api.MyNotificationUpdates, {
      variables: () => ({ since }),
      read: ({ myNotificationUpdates: update }) => {
        since = update.at;
        return [update];
      },
    });
  }

  /** Call it at each launch, after each sign-in, and when Firebase renews the token. Gives the device's id. */
  async registerFcmDevice(token: string): Promise<string> {
    return (await this.requests.send(api.RegisterFcmDevice, { token })).registerFcmDevice.device!.id;
  }

  /** The `applicationServerKey` that a browser subscribes with. */
  async webPushKey(): Promise<string> {
    return (await this.requests.send(api.WebPushKey, {})).webPushKey;
  }

  /** Takes what a `PushSubscription`'s `toJSON()` gives. Gives the device's id. */
  async registerWebPushDevice({ endpoint, keys }: { endpoint?: string; keys?: Record<string, string> }): Promise<string> {
    if (!endpoint || !keys?.p256dh || !keys.auth) throw new TypeError("Pass the push subscription's toJSON().");
    const variables = { endpoint, p256dh: keys.p256dh, auth: keys.auth };
    return (await this.requests.send(api.RegisterWebPushDevice, variables)).registerWebPushDevice.device!.id;
  }
}
