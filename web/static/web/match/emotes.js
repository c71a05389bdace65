// The few things that players can say to each other: hearing them, saying them and muting them.

import { ERROR, mutate, query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { me } from "../account/session.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, checkbox } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { attempt, speak } from "../ui/notices.js";
import { sound } from "../ui/sounds.js";
import { _ } from "../ui/text.js";

const SHOWN_FOR = 5000;
/** A little less than the server allows, so that the button never outlasts it. */
const OPEN_AFTER_THE_END = 9 * 60_000;

const HEAR = "subscription ($id: ID!) { matchEmotes(matchId: $id) { seat symbol text } }";
const CHOICES = "{ emotes { emote symbol text } myPresenceSettings { mutesEmotes mutedMatchIds } }";
const SEND = `mutation ($id: ID!, $emote: Emote!) { sendEmote(matchId: $id, emote: $emote) { ${ERROR} } }`;

export class Emotes {
  /** By seat. */
  #shown = new Map();
  #stop = null;
  #closing = null;

  constructor(live, redraw) {
    Object.assign(this, { live, redraw });
  }

  /** Listens from the start of a match between people until a while after its end. */
  keepUp() {
    const { seats, view, endedAt, serverTime } = this.live.match;
    if (this.#closing || !view || seats.filter(({ player }) => !player.botLevel).length < 2) return;
    const left = endedAt && OPEN_AFTER_THE_END - (Date.parse(serverTime) - Date.parse(endedAt));
    if (endedAt && left <= 0) return;
    this.#stop ??= subscribe({
      query: HEAR,
      variables: () => ({ id: this.live.id }),
      next: (sent) => this.#show(sent),
      refused: () => this.#close(),
      isQuiet: true,
    });
    if (endedAt) this.#closing = setTimeout(() => this.#close(), left);
  }

  /** What a seat has just said, if anything. A screen reader has been told already. */
  bubble(seat) {
    const sent = this.#shown.get(seat);
    return sent && h("span.emote", { "aria-hidden": true }, `${sent.symbol} ${sent.text}`);
  }

  button() {
    if (!this.#stop || !me || this.live.match.mySeat === null) return null;
    return button([icon("smile"), _("Say something")], () => this.#offer(), ".small.say");
  }

  #close() {
    this.#stop();
    this.#stop = null;
    this.#closing ??= true;
    this.redraw();
  }

  #show(sent) {
    this.#shown.set(sent.seat, sent);
    speak(`${this.live.nameOf(sent.seat)}: ${sent.text}`);
    if (sent.seat !== this.live.match.mySeat) sound("emote");
    this.redraw();
    setTimeout(() => {
      if (this.#shown.get(sent.seat) !== sent) return;
      this.#shown.delete(sent.seat);
      this.redraw();
    }, SHOWN_FOR);
  }

  async #offer() {
    const { id } = this.live;
    const { emotes, myPresenceSettings: settings } = await query(CHOICES);
    const say = (emote) => () => {
      closeDialog();
      return mutate(SEND, { id, emote });
    };
    const choice = ({ emote, symbol, text }) =>
      button([h("span", { "aria-hidden": true }, symbol), text], say(emote));
    openDialog(
      _("Say something"),
      h("div.emotes", emotes.map(choice)),
      settings.mutesEmotes
        ? h("p.muted", _("You have muted emotes in every match."))
        : checkbox(_("Mute the others in this match"), {
            checked: settings.mutedMatchIds.includes(id),
            onchange: ({ target }) => mute(id, target),
          }),
    );
  }
}

/** Requests go one after another, so that the last choice holds. */
let muting = Promise.resolve();

function mute(id, box) {
  const { checked } = box;
  const name = checked ? "muteMatch" : "unmuteMatch";
  const send = () => mutate(`mutation ($id: ID!) { ${name}(matchId: $id) { ${ERROR} } }`, { id });
  muting = muting.then(async () => (await attempt(send)) || (box.checked = !checked));
}
