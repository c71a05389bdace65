// The top of a profile: who it is, the viewer's score against them, and what the viewer can do.

import { me } from "../account/session.js";
import { challengeButton, termsLine } from "../friends/challenging.js";
import { change, scoreInWords } from "../friends/relations.js";
import { openReport } from "../match/reporting.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { attempt } from "../ui/notices.js";
import { markedName, nameInLine, withNames } from "../ui/players.js";
import { _, date, dotted } from "../ui/text.js";

export function heading(profile, read, redraw) {
  const { player } = profile;
  const isMine = player.id === me?.id;
  const about = dotted(
    player.isBot && _("Bot"),
    !player.botLevel && _("Here since {date}", { date: date(player.createdAt) }),
    player.friendship === "FRIENDS" && _("Your friend"),
  );
  return h(
    "section.card.stack.profile",
    h("div", h("h1", { tabindex: -1 }, markedName(player)), h("p.muted", about)),
    player.headToHead &&
      h("p", _("Your score against them:"), " ", h("strong", scoreInWords(player.headToHead))),
    isMine &&
      h(
        "div.row",
        h("a.button", { href: "/friends/" }, _("Friends")),
        h("a.button", { href: "/accounts/" }, _("Your account")),
      ),
    !isMine && !player.botLevel && actions(profile, read, redraw),
  );
}

function actions(profile, read, redraw) {
  const { player } = profile;
  const name = nameInLine(player);
  const changing = (mutation) => () => change(mutation, player).finally(read);
  const asking = (mutation, verb, question, consequence) => {
    const words = { verb, question: withNames(question), consequence };
    const ask = () => confirmFirst(words, () => void attempt(changing(mutation)));
    return button(verb, ask, ".bare.small");
  };
  const report = button(_("Report"), () => void openReport(player), ".bare.small");
  if (player.isBlocked) {
    return [
      h("p.muted", _("You have blocked this player.")),
      h("div.row", button(_("Unblock"), changing("unblockPlayer")), report),
    ];
  }
  const befriending = {
    NONE: button(_("Add friend"), changing("requestFriendship")),
    SENT: button(_("Cancel the friend request"), changing("endFriendship")),
    RECEIVED: [
      button(_("Accept the friend request"), changing("acceptFriendship")),
      button(_("Decline"), changing("endFriendship")),
    ],
  };
  return [
    h(
      "div",
      h(
        "div.row",
        challengeButton(player, profile, read, ".primary"),
        befriending[player.friendship ?? "NONE"],
      ),
      termsLine(redraw),
    ),
    me &&
      h(
        "div.row.seldom",
        player.friendship === "FRIENDS" &&
          asking(
            "endFriendship",
            _("Remove friend"),
            _("Remove {name} from your friends?", { name }),
            _("They will not be notified."),
          ),
        asking(
          "blockPlayer",
          _("Block"),
          _("Block {name}?", { name }),
          _("It ends any friendship, and stops challenges and quick pairing between you."),
        ),
        report,
      ),
  ];
}
