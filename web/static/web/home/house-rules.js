// The fields for any game's house rules, built from `GameInfo.houseRules`, and their values.

import { Refusal } from "../api/refusal.js";
import { h } from "../ui/dom.js";
import { checkbox, field, select } from "../ui/forms.js";
import { _ } from "../ui/text.js";

const LONGEST_TEXT = 200;
const YES_AND_NO = [
  { value: "true", label: _("yes") },
  { value: "false", label: _("no") },
];

const nameOf = (rule, choice) => `rule:${rule.name}${choice ? `:${choice.value}` : ""}`;
const isSwitch = ({ kind, isList, isOptional }) => kind === "BOOLEAN" && !isList && !isOptional;
const isSet = ({ isList, choices }) => isList && choices.length > 0;

/** `entered` is the values of an earlier form, to go on from. */
export function houseRuleFields(game, entered = null) {
  const values =
    entered ?? Object.assign({}, ...game.houseRules.map((rule) => standard(game, rule)));
  // Organisers add decks for players to find, so that choice is not folded away.
  const isDeck = ({ name }) => name === "deck";
  const offered = game.houseRules.filter(isOffered);
  const [deck, others] = [offered.find(isDeck), offered.filter((rule) => !isDeck(rule))];
  const open = others.some((rule) => isChanged(game, rule, values)) ? { open: true } : {};
  return [
    deck && h("div", { key: game.id }, ruleField(deck, values)),
    others.length > 0 &&
      h(
        "details.house-rules",
        { key: game.id, ...open },
        h("summary", _("House rules")),
        others.map((rule) => ruleField(rule, values)),
      ),
  ];
}

/** The part of an input that holds the rules which a form changed. */
export function houseRulesFrom(game, values) {
  const changed = game.houseRules.filter(
    (rule) => isOffered(rule) && isChanged(game, rule, values),
  );
  const rules = Object.fromEntries(changed.map((rule) => [rule.name, valueOf(rule, values)]));
  return changed.length ? { [game.rulesField]: rules } : {};
}

const isOffered = ({ choices, isList, isOptional }) => choices.length !== 1 || isList || isOptional;

/** What a rule's fields hold at first. A box that is not ticked holds nothing. */
function standard(game, rule) {
  const value = game.defaults[rule.name];
  const items = [value ?? []].flat().map(String);
  const ticked = (isOn) => (isOn ? "on" : undefined);
  if (isSwitch(rule)) return { [nameOf(rule)]: ticked(value) };
  if (!isSet(rule)) {
    return {
      [nameOf(rule)]:
        rule.choices.find((choice) => read(rule, choice.value) === value)?.value ??
        items.join(rule.kind === "STRING" ? "\n" : ", "),
    };
  }
  const isIn = (choice) => value?.includes(read(rule, choice.value));
  return Object.fromEntries(
    rule.choices.map((choice) => [nameOf(rule, choice), ticked(isIn(choice))]),
  );
}

const isChanged = (game, rule, values) =>
  Object.entries(standard(game, rule)).some(([name, text]) => values[name] !== text);

function ruleField(rule, values) {
  const { label, kind, isList, isOptional } = rule;
  const name = nameOf(rule);
  const value = values[name];
  if (isSwitch(rule)) return checkbox(label, { name, checked: Boolean(value) });
  if (isSet(rule)) {
    const box = (choice) =>
      checkbox(choice.label, {
        name: nameOf(rule, choice),
        checked: Boolean(values[nameOf(rule, choice)]),
      });
    return h("fieldset.set", h("legend", label), rule.choices.map(box));
  }
  if (isList && kind === "STRING") {
    const area = h("textarea", { name, rows: 3 }, value);
    return h("label.field", h("span", _("{label} (one on each line)", { label })), area);
  }
  if (isList) return field(_("{label} (separated by commas)", { label }), { name, value });
  const choices = kind === "BOOLEAN" ? YES_AND_NO : rule.choices;
  if (choices.length) {
    const options = choices.map((choice) => [choice.value, choice.label]);
    return select(label, name, isOptional ? [["", _("none")], ...options] : options, value);
  }
  const placeholder = isOptional ? _("none") : null;
  if (kind === "STRING") return field(label, { name, value, placeholder, maxlength: LONGEST_TEXT });
  return field(label, {
    name,
    value,
    placeholder,
    type: "number",
    step: kind === "INT" ? 1 : "any",
    min: rule.least,
    max: rule.most,
    required: !isOptional,
    // The browser can only point at a field that is in view.
    oninvalid: ({ target }) => target.closest("details")?.setAttribute("open", ""),
  });
}

function valueOf(rule, values) {
  const text = values[nameOf(rule)];
  if (isSwitch(rule)) return Boolean(text);
  if (!rule.isList) return rule.isOptional && text === "" ? null : read(rule, text);
  const items = isSet(rule)
    ? rule.choices.filter((choice) => values[nameOf(rule, choice)]).map(({ value }) => value)
    : text.split(rule.kind === "STRING" ? /\r?\n/ : /[\s,;]+/).filter(Boolean);
  return rule.isOptional && !items.length ? null : items.map((item) => read(rule, item));
}

function read({ kind, label }, text) {
  if (kind === "STRING") return text;
  const value =
    kind === "BOOLEAN" ? { true: true, false: false }[text.toLowerCase()] : Number(text);
  const isRight = {
    BOOLEAN: (it) => typeof it === "boolean",
    INT: Number.isInteger,
    FLOAT: Number.isFinite,
  }[kind];
  if (isRight(value)) return value;
  const message = {
    BOOLEAN: _("{label}: write true or false, not “{text}”.", { label, text }),
    INT: _("{label}: “{text}” is not a whole number.", { label, text }),
    FLOAT: _("{label}: “{text}” is not a number.", { label, text }),
  }[kind];
  throw new Refusal({ code: "INVALID_INPUT", message });
}
