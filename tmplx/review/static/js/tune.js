// The tuning view: sliders, what they would change, and applying them.

import * as address from "./address.js";
import { get, newest, post } from "./api.js";
import { $, $$, counted, fill, h, number } from "./dom.js";
import { heatMaps } from "./heatmaps.js";
import { project, projectEvents, refreshProject } from "./project.js";
import { panel, templateEntry } from "./text.js";
import { toast } from "./toast.js";

const FIGURES = { similar_pairs: "similar neighbours", templates: "templates to review", confident: "above the cut-off" };
const EXAMPLES = 4;

const form = $("#thresholds");
const sliders = $$("input", form);
let chosen = null; // kept apart from the sliders, which would round a threshold such as 0.555
let grid = null;
let gridRun = null;

const differs = (name) => chosen[name] !== project.settings[name];

function choose(values) {
  chosen ??= {};
  for (const slider of sliders) {
    const value = values[slider.name] ?? chosen[slider.name];
    chosen[slider.name] = value;
    if (slider.name === "cw") Object.assign(slider, { min: project.settings.measure ? 0 : 1, max: Math.max(slider.max, value) });
    slider.value = value;
    slider.style.setProperty("--share", (value - slider.min) / (slider.max - slider.min));
    slider.nextElementSibling.value = slider.name === "cw" ? value : value.toFixed(2);
    address.write({ [slider.name]: differs(slider.name) && String(value) });
  }
  $("#apply").disabled = $("#revert").disabled = !Object.keys(chosen).some(differs);
  markChosen();
  refreshOutlook();
}

function markChosen() {
  for (const cell of $$("#grid td")) cell.classList.toggle("chosen", cell.dataset.cell === `${chosen.cw} ${chosen.oc}`);
}

const refreshOutlook = newest(
  () => get("outlook", chosen),
  ({ now, then, listed, confident }) => {
    const figure = ([key, label]) => {
      const change = then[key] - now[key];
      const sign = change > 0 ? "+" : "−";
      return h("div", h("b", number(then[key])), change !== 0 && h("small", sign + number(Math.abs(change))), h("p", label));
    };
    const difference = (kind, title, { total, templates }) =>
      total > 0 && panel(kind, title, number(total), templates.slice(0, EXAMPLES).map((each) => templateEntry(each)));
    const inList = [difference("come", "Would come", listed[0]), difference("go", "Would go", listed[1])];
    const atCutOff = differs("min_confidence")
      ? [difference("come", "Would pass the cut-off", confident[0]), difference("go", "Would no longer pass the cut-off", confident[1])]
      : [];
    const panels = [...atCutOff, ...inList].filter(Boolean);
    const idle = Object.keys(chosen).some(differs) ? "The same templates would be listed." : "Move a slider to see which templates would come and go.";
    fill($("#figures"), Object.entries(FIGURES).map(figure));
    fill($("#changes"), panels.length ? h("div.column", panels) : h("p.muted", idle));
  },
);

function chooseCell({ cw, oc }) {
  choose({ cw, oc });
  sliders[0].focus();
}

async function refreshGrid() {
  if (gridRun === project.run) return;
  gridRun = project.run;
  if (!grid) fill($("#grid"), h("p.waiting", "Mining nine tenths of the corpus, and trying the templates on the rest"));
  try {
    grid = await get("grid");
    fill($("#grid"), heatMaps(grid, chooseCell));
    markChosen();
  } catch (error) {
    gridRun = null;
    fill($("#grid"), h("p.fault", error.message));
  }
}

function fromAddress() {
  const given = sliders.map(({ name }) => [name, parseFloat(address.read(name))]);
  return Object.fromEntries(given.filter(([, value]) => Number.isFinite(value)));
}

export function showTuning() {
  choose({ ...project.settings, ...fromAddress() });
  sliders[0].focus();
  refreshGrid();
}

export const tryRecommended = () => grid?.best && choose({ cw: grid.best.cw, oc: grid.best.oc });

form.oninput = ({ target }) => choose({ [target.name]: target.valueAsNumber });
$("#revert").onclick = () => choose(project.settings);
form.onsubmit = async (event) => {
  event.preventDefault();
  $("#apply").disabled = true;
  fill($("#changes"), h("p.waiting", "Applying"));
  try {
    const { summary } = await post("apply", chosen);
    await refreshProject();
    toast(`Applied: ${counted(summary.templates, "template")} to review.`);
  } finally {
    choose(chosen);
  }
};

projectEvents.addEventListener("run", () => !$("#tune").hidden && showTuning());
