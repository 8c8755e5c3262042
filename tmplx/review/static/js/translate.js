// The box that translates a typed sentence.

import { getDetail, newest, post } from "./api.js";
import { openDialog } from "./dialog.js";
import { $, debounced, fill, h, percent } from "./dom.js";
import { pairEntry } from "./evidence.js";
import * as list from "./list.js";
import { language, line, panel, templateEntry } from "./text.js";
import { show } from "./views.js";

const ORIGINS = {
  memory: "found in the corpus",
  accepted: "accepted template",
  template: "unreviewed template",
  derived: "template made from a similar pair",
  fuzzy: "stored translation, not fully repaired",
  phrases: "pieced together from phrases",
  sentences: "sentence by sentence",
};

const dialog = $("#translate");
const field = $("textarea", dialog);
const result = $("#translation");

async function open({ id }) {
  const found = await getDetail(id);
  dialog.close();
  show("review");
  if (found) list.open(found.template);
}

const words = (label, found) => found.length > 0 && h("span", `${label}: `, h("b", h("bdi", found.join(", "))));

function translation(found) {
  const { target, sure, confidence, quality, origin, untranslated, warnings, templates, examples } = found;
  if (target === null) return h("p.muted.hint", "No template or similar sentence fits this one.");
  const entries = templates.map((template) => templateEntry(template, template.status && open));
  return h(
    "div.column",
    h("div.field", language(1), line({ sides: [[], [{ text: target }]] }, 1)),
    h(
      "div.facts",
      sure ? h("span.badge.accepted", "sure") : h("span.badge.unsure", "not sure"),
      h("span.badge", ORIGINS[origin] ?? origin),
      // The confidence knows nothing of the warnings, and would contradict them.
      warnings.length === 0 && h("span", h("b", percent(confidence)), " chance that it needs no edit"),
      h("span", { title: "The expected similarity to the final translation" }, h("b", percent(quality)), " quality"),
      words(origin === "fuzzy" ? "The source differs in" : "Not translated", untranslated),
      words("New words", found.new_words),
    ),
    warnings.map((warning) => h("p.fault", warning)),
    entries.length > 0 && panel("used", "Templates used", "", entries),
    examples.length > 0 && panel("examples", "From the corpus", "", examples.slice(0, 3).map(pairEntry)),
  );
}

const refresh = newest(
  () => field.value.trim() && post("translate", { sentence: field.value }).catch((error) => ({ fault: error.message })),
  (found) => fill(result, found && (found.fault ? h("p.fault", found.fault) : translation(found))),
);

const typed = debounced(refresh, 150);

field.oninput = () => {
  if (!result.childElementCount) fill(result, h("p.waiting", "Translating"));
  typed();
};

export function translate() {
  openDialog(dialog);
  field.select();
  refresh();
}
