// The box for a typed code. It only looks: the match's or tournament's own page does the joining.

import { query } from "../api/http.js";
import { Refusal } from "../api/refusal.js";
import { h } from "../ui/dom.js";
import { form, submit } from "../ui/forms.js";
import { goTo } from "../ui/leaving.js";
import { codeInLink, matchPath, tournamentPath } from "../ui/links.js";
import { _ } from "../ui/text.js";

export function inviteCodeBox() {
  const label = _("Invite code");
  const input = { name: "code", required: true, autocomplete: "off", autocapitalize: "characters" };
  return form(
    open,
    h(
      "div.row.unbroken",
      h("input", { ...input, placeholder: label, "aria-label": label }),
      submit(_("Use the code"), ""),
    ),
  );
}

async function open(values) {
  const code = (codeInLink(values.code) ?? values.code).replace(/[^a-z\d]/gi, "");
  const { invitation } = await query(
    "query ($code: String!) { invitation(inviteCode: $code) { matchId tournamentId } }",
    { code },
  );
  if (!invitation) {
    const message = _("No match or tournament has this code. Check it for a slip.");
    throw new Refusal({ code: "NOT_FOUND", message });
  }
  const { matchId, tournamentId } = invitation;
  goTo(matchId ? matchPath(matchId, code) : tournamentPath(tournamentId, code));
}
