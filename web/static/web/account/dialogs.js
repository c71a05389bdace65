// Signing in, up and out.

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, field, form, submit } from "../ui/forms.js";
import { profilePath } from "../ui/links.js";
import { _ } from "../ui/text.js";
import { mergeButton } from "./merging.js";
import { logIn, logOut, me, signUp } from "./session.js";

export function openAccount() {
  if (!me) openLogIn();
  else if (me.isGuest) openSignUp();
  else openProfile();
}

/** Asks a newcomer what to call them, on a form that will make them a guest. */
export function guestNameField() {
  const input = { name: "guestName", maxlength: 40, autocomplete: "nickname" };
  return !me && field(_("Your name (optional)"), input);
}

function openLogIn() {
  openDialog(
    _("Sign in"),
    form(
      logIn,
      me && h("p.muted", _("You can then bring your guest matches along.")),
      nameField(_("Name or email"), { maxlength: 254, autocapitalize: "none" }),
      passwordField("current-password"),
      submit(_("Sign in")),
      h(
        "div.row.spread",
        button(_("Create an account"), openSignUp, ".link"),
        h("a", { href: "/accounts/forgot/" }, _("Forgot your password?")),
      ),
    ),
  );
}

function openSignUp() {
  openDialog(
    _("Create an account"),
    me && ownPages(),
    form(
      signUp,
      h(
        "p.muted",
        me
          ? _("You are playing as a guest. An account keeps your matches and gives you a rating.")
          : _("An account gives you a rating, and your matches on any device."),
      ),
      nameField(_("Name"), { maxlength: 40, value: me?.name }),
      passwordField("new-password"),
      field(_("Email (optional, to reset the password)"), { name: "email", type: "email" }),
      submit(_("Create an account")),
      button(_("I already have an account"), openLogIn, ".link"),
      me && accountLink(_("This guest's name, apps and data"), ".button.link"),
      me && button(_("Not you? Forget this guest and start afresh"), logOut, ".link"),
    ),
  );
}

function openProfile() {
  openDialog(
    me.name,
    h("p.muted", _("Matches between accounts under the standard rules are rated.")),
    mergeButton(),
    ownPages(),
    accountLink(_("Your account"), ".button"),
    button(_("Sign out"), logOut),
  );
}

function ownPages() {
  return h(
    "div.row.even",
    h("a.button", { href: profilePath(me.id) }, _("My profile")),
    h("a.button", { href: "/friends/" }, _("Friends")),
  );
}

function accountLink(label, look) {
  return h(`a${look}`, { href: "/accounts/" }, label);
}

function nameField(label, more) {
  const input = { name: "name", autocomplete: "username", required: true, autofocus: true };
  return field(label, { ...input, ...more });
}

function passwordField(autocomplete) {
  return field(_("Password"), { name: "password", type: "password", autocomplete, required: true });
}
