// Translates, with the catalogue that Django serves, and formats for the page's language.

export const language = document.documentElement.lang;

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** What `bdi` does, for plain text: a right-to-left name must not move the words around it. */
export const isolate = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** A string, unless a part is an element. Then it is a list of children. */
function assemble(parts) {
  return parts.some((part) => part instanceof Object) ? parts : parts.join("");
}

const inLine = (part) => (typeof part === "string" ? isolate(part) : part);

function fill(message, values) {
  const parts = message.split(/\{(\w+)\}/);
  return assemble(parts.map((part, index) => (index % 2 ? inLine(values[part]) : part)));
}

export const _ = (message, values = {}) => fill(django.gettext(message), values);
export const ngettext = (one, many, count) => fill(django.ngettext(one, many, count), { count });

export function listed(words) {
  const parts = new Intl.ListFormat(language).formatToParts(words.map((_word, n) => String(n)));
  return assemble(
    parts.map(({ type, value }) => (type === "element" ? inLine(words[value]) : value)),
  );
}

export function joined(separator, parts) {
  return assemble(parts.flatMap((part) => [separator, inLine(part)]).slice(1));
}

export const percent = (share) => share.toLocaleString(language, { style: "percent" });
export const dotted = (...parts) => joined(" · ", parts.flat().filter(Boolean));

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
