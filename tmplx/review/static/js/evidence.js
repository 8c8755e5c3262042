// The panels of pairs, fillers and related templates.

import { counted, h, number } from "./dom.js";
import { wordLinks } from "./links.js";
import { line, panel, sides, slot, templateEntry } from "./text.js";

const KINDS = {
  number: "only a number or a reference",
  date: "only a date",
  placeholder: "only a placeholder",
  copy: "free: copied as it is",
  phrase: "free: a translated phrase",
  mixed: "free: of mixed kinds",
};
const RELATED = {
  overruling: "Not listed while this is rejected",
  replaces: "Replaces",
  rivals: "Rival translations",
  folded: "Near-copies folded here",
};

const some = (shown, total) => (shown < total ? `${shown} of ${number(total)}` : number(total));

export const pairEntry = (pair) => h("div.entry", sides(pair), h("small", { title: pair.place }, `#${pair.number}`));

export function linksPanel({ examples }, turn, button) {
  const pair = examples[turn % examples.length];
  return pair && panel("linked", "Word links", `#${pair.number}`, wordLinks(pair), examples.length > 1 && button);
}

export function examplesPanel({ template, examples }, most, ...buttons) {
  const entries = examples.slice(0, most).map(pairEntry);
  const none = h("p.entry.muted", "No pair of the corpus fits both sides.");
  return panel("examples", "Examples", some(entries.length, template.support), entries.length ? entries : none, buttons);
}

export function otherwisePanel({ template, counterexamples }, most) {
  const entries = counterexamples.slice(0, most).map(pairEntry);
  const total = template.fits - template.support;
  return total > 0 && panel("doubt", "Fits the source, but translated otherwise", some(entries.length, total), entries);
}

export function fillersPanel({ variables }, most) {
  const cell = (text) => h("span", { title: text, dir: "auto" }, text);
  const filler = ({ source, target, count }) => [cell(source), cell(target), h("small", count > 1 && `${count}×`)];
  const entries = variables.map(({ variable, kind, fillers }) =>
    h("div.variable", h("p", slot(variable), " ", KINDS[kind] ?? kind), fillers.slice(0, most).map(filler)),
  );
  return entries.length > 0 && panel("fillers", "Fillers", counted(entries.length, "variable"), entries);
}

/** All of them, since a decision goes to all. */
export function groupPanel({ template, group = [] }, open, button) {
  const entry = (each) => templateEntry(each, open, h("div", sides(each), each.reason && h("p.reason.muted", each.reason)));
  return group.length > 1 && panel("merged", "Merged, and decided as one", counted(template.wordings, "wording"), group.map(entry), button);
}

export function relatedPanel(detail, name, most, open) {
  const { total, templates } = detail.related[name];
  const text = (each) => (name === "rivals" ? line(each, 1) : sides(each)); // rivals share their source
  const entries = templates.slice(0, most).map((each) => templateEntry(each, !each.replacement && open, text(each)));
  return total > 0 && panel(name, RELATED[name], some(entries.length, total), entries);
}
