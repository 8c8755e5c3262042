// Puts the page together.

import * as address from "./address.js";
import { enqueue, startCommands } from "./commands.js";
import { mark, moveOn, split, undo } from "./deciding.js";
import { nextLinks, openRival, refreshDetail, scrollEvidence, toggleMore } from "./detail.js";
import { openDialog } from "./dialog.js";
import { $ } from "./dom.js";
import { add, edit, note } from "./editor.js";
import { focusSearch, nextStatus, refreshCounts, startFilters } from "./filters.js";
import * as list from "./list.js";
import { decideAll, exportAll } from "./listed.js";
import { projectEvents, refreshProject } from "./project.js";
import { toast } from "./toast.js";
import { translate } from "./translate.js";
import { tryRecommended } from "./tune.js";
import { show, switchTheme } from "./views.js";

const POLL = 5000; // milliseconds between looks for a run or another tab's decisions

const view = "review";
const inReview = (action) => () => {
  show(view);
  return action();
};

await refreshProject();

startCommands({
  Decide: {
    accept: { keys: ["a"], label: "Accept, and move on", view, run: () => mark("accepted") },
    reject: { keys: ["r"], label: "Reject, and move on", view, run: () => mark("rejected") },
    edit: { keys: ["e"], label: "Edit", view, run: edit },
    skip: { keys: ["s"], label: "Skip", view, run: moveOn },
    undo: { keys: ["u"], label: "Undo", view, run: undo },
    note: { keys: ["n"], label: "Write a note", view, run: note },
    reset: { keys: ["z"], label: "Reset to new", view, run: () => mark("new") },
    split: { keys: ["g"], label: "Split a merged group", view, run: split },
    add: { keys: ["w"], label: "Write a new template", run: inReview(add) },
    bulk: { keys: ["b"], label: "Decide all listed", view, run: decideAll },
  },
  Look: {
    next: { keys: ["j", "ArrowDown"], label: "Next template", view, repeats: true, run: () => list.move(1) },
    previous: { keys: ["k", "ArrowUp"], label: "Previous template", view, repeats: true, run: () => list.move(-1) },
    search: { keys: ["/"], label: "Search; Tab for the filters", atOnce: true, run: inReview(focusSearch) },
    status: { keys: ["f"], label: "Next status filter", view, atOnce: true, run: nextStatus },
    more: { keys: ["m"], label: "More or less evidence", view, run: toggleMore },
    links: { keys: ["l"], label: "Word links of the next example", view, run: nextLinks },
    rival: { keys: ["v"], label: "Go to the best rival", view, run: openRival },
    down: { keys: ["PageDown"], label: "Scroll the evidence down", view, repeats: true, run: () => scrollEvidence(1) },
    up: { keys: ["PageUp"], label: "Scroll the evidence up", view, repeats: true, run: () => scrollEvidence(-1) },
  },
  Page: {
    review: { keys: ["1"], label: "Review", run: () => show("review") },
    tune: { keys: ["2"], label: "Tune", run: () => show("tune") },
    recommended: { keys: ["c"], label: "Try the recommended cell", view: "tune", run: tryRecommended },
    translate: { keys: ["t"], label: "Translate a sentence", run: translate },
    export: { keys: ["x"], label: "Export what is listed", run: exportAll },
    theme: { keys: ["d"], label: "Dark or light", run: switchTheme },
    help: { keys: ["?"], label: "This list", run: () => openDialog($("#help")) },
  },
});

startFilters(() => enqueue(list.load));
show(address.read("view") === "tune" ? "tune" : "review");
enqueue(() => list.load(address.read("id")));

projectEvents.addEventListener("run", () => {
  const reviewing = !$("#review").hidden;
  if (reviewing) toast("The project was run again. Your decisions are kept.");
  enqueue(() => list.load(reviewing && list.current()?.id));
});
addEventListener("focus", () => {
  refreshProject();
  refreshCounts();
  refreshDetail();
});
setInterval(() => document.hidden || refreshProject(), POLL);
