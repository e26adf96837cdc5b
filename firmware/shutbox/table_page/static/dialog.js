// Questions, and passing messages.

import { byId, make } from "./dom.js";
import { button } from "./widgets.js";
import { say } from "./words.js";

const TOAST_MS = 7000;
const dialog = byId("dialog");
let toastTimer;

export const clearToast = () => byId("toast").replaceChildren();

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export const closeDialog = () => dialog.close();

export function openDialog(title, ...children) {
  closeDialog();
  clearToast();
  dialog.replaceChildren(Object.assign(make("h2", "", title), { id: "dialog-title" }), ...children.filter(Boolean));
  dialog.showModal();
}

/** Ask before something that cannot be undone. Cancel has the focus, so a stray Enter does no harm. */
export function askFirst(title, detail, verb, act) {
  const agree = () => {
    closeDialog();
    act();
  };
  const answers = [button("no", "button", closeDialog, say("Cancel")), button("yes", "button grave", agree, verb)];
  openDialog(title, make("div", "hint", detail), make("div", "answers", ...answers));
}
