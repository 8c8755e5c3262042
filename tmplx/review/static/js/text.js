// Patterns and sentences, with a colour and a number for each variable.

import { counted, h, percent } from "./dom.js";
import { project } from "./project.js";

const TAG = /(<\/?\w+\/?>)/;

export const hue = (variable) => (variable ? variable % 6 : null);
export const slot = (variable, part = "", type = "") =>
  h("bdi.slot", { "data-hue": hue(variable), "data-type": type || null }, `${variable}${part}`);

function piece({ text, variable, part, context }, types) {
  if (context) return h("span.context", text);
  if (!variable) return text.split(TAG).map((run, place) => (place % 2 ? h("span.tag", run) : run));
  if (text === undefined) return slot(variable, part, types[variable - 1]);
  return h("span.filler", { "data-hue": hue(variable), "data-name": `${variable}${part}` }, text);
}

/** One side of a template or a pair. Where a template covers only some of a pair, that is marked. */
export function line({ sides, types = [] }, side) {
  const drawn = sides[side].map((each) => piece(each, types));
  const [first, last] = [sides[side][0], sides[side].at(-1)].map((each) => +Boolean(each?.context));
  if (first || last) drawn.splice(first, 0, h("mark", drawn.splice(first, drawn.length - first - last)));
  return h("div.text", { lang: project.languages[side], dir: "auto" }, drawn);
}

export const sides = (item) => h("div.sides", line(item, 0), line(item, 1));
export const language = (side) => h("span.language", project.languages[side]);

export const panel = (kind, title, remark, entries, ...buttons) =>
  h(`section.panel.${kind}`, h("header", h("h3", title), h("small", remark), buttons), entries);

/** With `open`, the entry is a button. */
export function templateEntry(template, open, text = sides(template)) {
  const { status = "new", support, confidence, scope } = template;
  const figures =
    support !== undefined &&
    h(
      "small",
      scope === "part" && h("span.part", "part"),
      h("span", counted(support, "pair")),
      status === "new" ? h("span", percent(confidence)) : h(`span.${status}`, status),
    );
  const content = [text, figures];
  return open ? h("button.entry", { type: "button", onclick: () => open(template) }, content) : h("div.entry", content);
}
