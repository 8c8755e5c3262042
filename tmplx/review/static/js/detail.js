// The selected template, and its evidence.

import { getDetail, newest } from "./api.js";
import { commandButton } from "./commands.js";
import { $, counted, fill, h, number, percent } from "./dom.js";
import { examplesPanel, fillersPanel, groupPanel, linksPanel, otherwisePanel, relatedPanel } from "./evidence.js";
import { narrowing, query } from "./filters.js";
import * as list from "./list.js";
import { project } from "./project.js";
import { language, line } from "./text.js";

const FEW = 3;
const LONG = 150; // characters of both patterns, beyond which they are set smaller

const evidence = $("#evidence");
let detail = null;
let expanded = false;
let linksTurn = 0;

function drawCard(template) {
  const { id, status, confidence, pooled_support: support, pooled_fits: fits, wordings, own, mined, note, source, target } = template;
  const { scope, doubts } = template;
  const origin = own ? "written or imported" : !mined && "no longer mined";
  fill(
    $("#card"),
    h(
      "div.facts",
      h(`span.badge.${status}`, status),
      scope === "part" && h("span.badge.part", { title: "It fits inside a sentence" }, "part"),
      origin && h("span.badge", origin),
      wordings > 1 && h("span.badge", counted(wordings, "wording")),
      h("span", { title: "The chance that it holds for a new sentence" }, h("b", percent(confidence)), " confidence"),
      h("span", "reproduces ", h("b", number(support)), ` of the ${counted(fits, "pair")} that its source fits`),
      h("code", id),
    ),
    h(
      source.length + target.length > LONG ? "div.patterns.long" : "div.patterns",
      [0, 1].map((side) => [language(side), line(template, side)]),
    ),
    doubts.length > 0 && h("ul.doubts", { "aria-label": "Why it is doubtful" }, doubts.map((doubt) => h("li", doubt))),
    note && h("p.note.text", { dir: "auto" }, note),
  );
  $("[data-command=reset]").disabled = status === "new";
}

function drawEvidence() {
  if (!detail) return fill(evidence);
  const most = expanded ? Infinity : FEW;
  const related = (name, count = most) => relatedPanel(detail, name, count, list.open);
  const more = commandButton("more", expanded ? "Fewer" : "More");
  fill(
    evidence,
    groupPanel(detail, list.open, commandButton("split", "Split")),
    linksPanel(detail, linksTurn, commandButton("links", "Next example")),
    h("div.column", examplesPanel(detail, most, more), otherwisePanel(detail, most)),
    h("div.column", related("overruling"), related("replaces"), related("rivals"), fillersPanel(detail, most + 1), related("folded", most - 1)),
  );
}

function drawEmpty() {
  const { status } = query();
  let words = ["No template matches", "Try other words, or widen the filter."];
  if (!narrowing().length && status !== "new" && status !== "all") words = [`Nothing ${status} yet`, ""];
  else if (!narrowing().length && project.advice) words = ["No templates", project.advice];
  else if (!narrowing().length) words = ["All reviewed", "No new template is left. Export the accepted ones, or tune for more."];
  fill($("#empty"), h("h2", words[0]), h("p", words[1]));
}

export const refreshDetail = newest(
  () => list.current() && getDetail(list.current().id),
  (fresh) => {
    const shown = list.current();
    const sameTemplate = detail?.template.id === fresh?.template.id;
    if (!sameTemplate) linksTurn = 0;
    detail = fresh;
    drawEvidence();
    if (!sameTemplate) evidence.scrollTop = 0;
    evidence.ariaBusy = false;
    if (!shown || fresh?.template.version === shown.version) return;
    // It was changed elsewhere.
    if (!fresh?.template.replacement) list.update(fresh?.template, shown.id);
    else getDetail(fresh.template.replacement).then((edited) => list.update(edited?.template, shown.id));
  },
);

list.listEvents.addEventListener("select", () => {
  const template = list.current();
  $("#current").hidden = !template;
  $("#empty").hidden = Boolean(template);
  if (template) drawCard(template);
  else drawEmpty();
  evidence.ariaBusy = true;
  refreshDetail();
});

export function toggleMore() {
  expanded = !expanded;
  drawEvidence();
}

export function nextLinks() {
  linksTurn++;
  drawEvidence();
}

export const scrollEvidence = (way) => evidence.scrollBy({ top: way * 0.7 * evidence.clientHeight });

export function openRival() {
  const [rival] = detail?.related.rivals.templates ?? [];
  if (rival) list.open(rival);
}
