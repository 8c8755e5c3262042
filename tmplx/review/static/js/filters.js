// The form above the list.

import * as address from "./address.js";
import { get, newest } from "./api.js";
import { $, $$, debounced, number } from "./dom.js";

const form = $("#filters");
const RANGES = ["support", "confidence", "variables"];
const SELECTS = [...RANGES, "scope"];
const { search, status, scope, folded } = form.elements;

/** The filter as the server wants it. */
export function query() {
  const chosen = { status: status.value, search: search.value, folded: +folded.checked };
  for (const name of RANGES) {
    const [least, most] = form.elements[name].value.split("-");
    if (least) chosen[`min_${name}`] = least;
    if (most) chosen[`max_${name}`] = most;
  }
  if (scope.value) chosen.scope = scope.value;
  return chosen;
}

export const narrowing = () =>
  [
    search.value.trim() && `“${search.value.trim()}”`,
    ...RANGES.map((name) => form.elements[name]).map((select) => select.value && `${select.name} ${select.selectedOptions[0].text}`),
    scope.value && `only ${scope.value}s`,
  ].filter(Boolean);

export const inWords = () => `Filter: ${[status.value, ...narrowing(), folded.checked && "with folded ones"].filter(Boolean).join(", ")}.`;

/** How many templates of each status the list holds. */
export async function listedCounts() {
  const counts = Object.entries(await get("counts", query()));
  return Object.fromEntries(counts.map(([name, count]) => [name, [name, "all"].includes(status.value) ? count : 0]));
}

export const refreshCounts = newest(
  () => get("counts", query()),
  (counts) => {
    counts.all = counts.new + counts.accepted + counts.rejected;
    for (const label of $$("[data-count]")) label.textContent = number(counts[label.dataset.count]);
  },
);

export function focusSearch() {
  search.focus();
  search.select();
}

export function nextStatus() {
  const choices = [...status];
  choices[(choices.findIndex((choice) => choice.checked) + 1) % choices.length].click();
}

export function startFilters(reload) {
  for (const name of ["search", "status", ...SELECTS]) form.elements[name].value = address.read(name);
  for (const name of SELECTS) form.elements[name].value ||= "";
  folded.checked = Boolean(address.read("folded"));

  let shown = JSON.stringify(query());
  function changed() {
    const asked = JSON.stringify(query());
    if (asked === shown) return;
    shown = asked;
    const values = { folded: "", ...Object.fromEntries(new FormData(form)) };
    address.write({ ...values, status: status.value === "new" ? "" : status.value });
    reload();
  }
  const typed = debounced(changed, 120);
  form.oninput = (event) => (event.target === search ? typed() : changed());
  form.onsubmit = (event) => event.preventDefault();
  form.onkeydown = (event) => {
    const leaving = event.key === "Escape" || (event.target === search && ["Enter", "ArrowDown"].includes(event.key));
    if (!leaving || event.isComposing) return;
    event.preventDefault();
    changed();
    $("#list").focus();
  };
  // After a choice with the mouse, the next letter is a command again.
  form.onclick = (event) => event.detail && event.target.matches("[type=radio], [type=checkbox]") && $("#list").focus();
}
