// Translates, with the catalogue that Django serves, and formats for the page's language.

export const language = document.documentElement.lang;

const fill = (message, values) => message.replace(/\{(\w+)\}/g, (_all, name) => values[name]);

export const _ = (message, values = {}) => fill(django.gettext(message), values);
export const ngettext = (one, many, count) => fill(django.ngettext(one, many, count), { count });

export const listed = (words) => new Intl.ListFormat(language).format(words);
export const number = (value) => value.toLocaleString(language, { maximumFractionDigits: 6 });
export const percent = (share) => share.toLocaleString(language, { style: "percent" });
export const dotted = (...parts) => parts.flat().filter(Boolean).join(" · ");

/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", ς: "σ" };

/** Without case or diacritics, for a search. */
export const searchable = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[łøđıßς]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/\s+/g, " ")
    .trim();

export const date = (moment) =>
  new Date(moment).toLocaleDateString(language, { dateStyle: "medium" });

export function dateAndTime(moment) {
  return new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function duration(seconds) {
  if (seconds % 86_400 === 0) return ngettext("{count} day", "{count} days", seconds / 86_400);
  if (seconds % 3600 === 0) return `${seconds / 3600}\u00a0h`;
  return seconds % 60 === 0 ? `${seconds / 60}\u00a0min` : `${seconds}\u00a0s`;
}

export function clockName({ perMoveSeconds, initialSeconds, incrementSeconds }) {
  if (perMoveSeconds) return _("{time} a move", { time: duration(perMoveSeconds) });
  return duration(initialSeconds) + (incrementSeconds ? ` + ${duration(incrementSeconds)}` : "");
}
