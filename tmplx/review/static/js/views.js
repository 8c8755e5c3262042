// Switching between the two views, and between light and dark.

import * as address from "./address.js";
import { $ } from "./dom.js";
import { showTuning } from "./tune.js";

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

export function show(view) {
  for (const name of ["review", "tune"]) {
    $(`#${name}`).hidden = name !== view;
    $(`[data-command=${name}]`).ariaCurrent = name === view;
  }
  address.write({ view: view === "tune" && view });
  if (view === "tune") showTuning();
  else $("#list").focus();
}

/** A choice that agrees with the system's follows the system again. */
export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = other === system ? "" : other;
  localStorage.setItem("theme", root.dataset.theme);
}
