// One modal dialog at a time. The browser traps the focus, and gives it back.

import { h, render } from "./dom.js";
import { button, iconButton, ignoreSecondTap } from "./forms.js";
import { _ } from "./text.js";

export function openDialog(title, ...content) {
  closeDialog();
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-labelledby", "dialog-title");
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog && event.detail < 2) dialog.close();
  });
  ignoreSecondTap(); // it would answer a question that nobody has read
  render(
    dialog,
    h(
      "div.stack",
      h(
        "div.row.spread.unbroken",
        h("h2", { id: "dialog-title" }, title),
        iconButton("close", _("Close"), closeDialog),
      ),
      content,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

/** Asks before something that cannot be undone. */
export function confirmFirst({ question, consequence, verb, look = ".danger" }, action) {
  const agree = () => {
    closeDialog();
    return action();
  };
  openDialog(
    question,
    h("p.muted", consequence),
    h("div.row.even", button(_("Cancel"), closeDialog), button(verb, agree, look)),
  );
}
