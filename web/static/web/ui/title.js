// The tab's title and icon, with which a hidden tab also asks to be looked at.

import { sound } from "./sounds.js";

const BLINK_EVERY = 1000;
const icon = document.querySelector("link[rel=icon]");
const ICONS = { usual: icon.href, calling: new URL("../icon-calling.svg", import.meta.url).href };

let title = document.title;
let call = null;
let blinking;
let isLit = true;

export function setTitle(...parts) {
  title = [...parts.filter(Boolean), "Stolik"].join(" · ");
  draw();
}

/** Blinks `words` in place of the title, after one chime, until it is called with null. */
export function callAttention(words) {
  if (words === call) return;
  clearInterval(blinking);
  if (words) {
    blinking = setInterval(blink, BLINK_EVERY);
    sound("call");
  }
  call = words;
  icon.href = words ? ICONS.calling : ICONS.usual;
  draw();
}

function blink() {
  isLit = !isLit;
  draw();
}

function draw() {
  document.title = call ? `${isLit ? "●" : "○"} ${call}` : title;
}
