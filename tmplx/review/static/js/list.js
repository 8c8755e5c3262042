// The list of templates. A decided one stays in it until the filter changes, so that one can go back to it.

import * as address from "./address.js";
import { get, getDetail } from "./api.js";
import { $, counted, h, percent } from "./dom.js";
import { query, refreshCounts } from "./filters.js";
import { project } from "./project.js";
import { sides } from "./text.js";

const AHEAD = 15; // rows that are loaded before they are needed

const element = $("#list");
const templates = new WeakMap(); // by row
let selected = null;
let nextPage = null; // its query, if there is one
let loading = null;

/** Sends "select" when another template is selected, or the selected one has changed. */
export const listEvents = new EventTarget();
export const current = () => templates.get(selected);

const rowOf = (id) => id && document.getElementById(`template-${id}`);

function row(template) {
  const unsure = template.confidence < project.settings.min_confidence;
  const merged = template.wordings > 1 && h("span", counted(template.wordings, "wording"));
  const part = template.scope === "part" && h("span.part", "part");
  const confidence = h(unsure ? "span.unsure" : "span", { title: template.doubts.join(" ") || null }, percent(template.confidence));
  const made = h(
    `div.row.${template.status}`,
    { id: `template-${template.id}`, role: "option", onclick: () => select(made) },
    h("i", { role: "img", "aria-label": template.status }),
    sides(template),
    h("small", merged, h("span", counted(template.pooled_support, "pair")), h("span", part, confidence)),
  );
  templates.set(made, template);
  return made;
}

function select(chosen) {
  selected?.removeAttribute("aria-selected");
  selected = chosen;
  selected?.setAttribute("aria-selected", true);
  selected?.scrollIntoView({ block: "nearest" });
  element.setAttribute("aria-activedescendant", selected?.id ?? "");
  address.write({ id: current()?.id });
  listEvents.dispatchEvent(new Event("select"));
}

function append(page, asked) {
  element.append(...page.templates.filter(({ id }) => !rowOf(id)).map(row));
  nextPage = page.more ? { ...asked, after: page.templates.at(-1).rank } : null;
}

function loadMore() {
  const asked = nextPage;
  if (!asked) return;
  loading ??= get("templates", asked)
    .then((page) => asked === nextPage && append(page, asked))
    .finally(() => (loading = null));
  return loading;
}

/** Loads the list anew. The template `id` is selected, and put at the top if the first page lacks it. */
export async function load(id) {
  const asked = query();
  refreshCounts();
  const [page, kept] = await Promise.all([get("templates", asked), id && getDetail(id)]);
  element.replaceChildren();
  append(page, asked);
  selected = null;
  if (kept && !kept.template.replacement) open(kept.template);
  else select(element.firstElementChild);
}

/** Selects a template. One that the list lacks is put in after the selected one. */
export function open(template) {
  if (rowOf(template.id)) update(template);
  else if (selected) selected.after(row(template));
  else element.prepend(row(template));
  select(rowOf(template.id));
}

/** Shows a template as it now is, in the row that `id` had. Without a template, the row goes. */
export function update(template, id = template.id) {
  const old = rowOf(id);
  if (!old) return;
  if (template && template.id !== id) rowOf(template.id)?.remove();
  const successor = template ? row(template) : (old.nextElementSibling ?? old.previousElementSibling);
  if (template) old.replaceWith(successor);
  else old.remove();
  if (old === selected) select(successor);
}

/** Whether there was a row to move to. */
export async function move(steps) {
  const place = () => [...element.children].indexOf(selected) + steps;
  const left = element.children.length - place();
  if (left <= 0) await loadMore();
  else if (left < AHEAD) loadMore();
  const next = element.children[Math.max(0, Math.min(place(), element.children.length - 1))];
  if (!next || next === selected) return false;
  select(next);
  return true;
}

element.onscroll = () => element.scrollHeight - element.scrollTop < 2 * element.clientHeight && loadMore();
