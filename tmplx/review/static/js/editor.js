// Editing or adding a template, with what it fits shown while one types; and notes.

import { newest, post } from "./api.js";
import { saveAdded, saveEdit, saveNote } from "./deciding.js";
import { openDialog } from "./dialog.js";
import { $, counted, fill, h, number } from "./dom.js";
import { examplesPanel, otherwisePanel } from "./evidence.js";
import * as list from "./list.js";
import { slot } from "./text.js";

const dialog = $("#editor");
const { source, target, scope } = $("form", dialog).elements;
const typed = () => ({ source: source.value, target: target.value, scope: scope.value });
let original = null; // the template that is being edited, whose variables keep their types

const preview = newest(
  () => post("preview", { id: original?.id, ...typed() }).catch((error) => ({ fault: error.message })),
  (found) => {
    if (!source.value && !target.value) return fill($("#preview"));
    if (found.fault) return fill($("#preview"), h("p.fault", found.fault));
    const { fits, support, types } = found.template;
    const taken = types.map((type, place) => type && [" ", slot(place + 1), ` takes only a ${type}.`]);
    const verdict = h("p", "The source fits ", h("b", counted(fits, "pair")), ". The template reproduces ", h("b", number(support)), ".", taken);
    fill($("#preview"), h("div.column", verdict, support > 0 && examplesPanel(found, 4), otherwisePanel(found, 20)));
  },
);

dialog.oninput = () => {
  $(".problem", dialog).textContent = "";
  preview();
};

function openEditor(title, template, field, save) {
  $("h2", dialog).textContent = title;
  source.value = template?.source ?? "";
  target.value = template?.target ?? "";
  scope.value = template?.scope ?? "sentence";
  original = template;
  fill($("#preview"), template && h("p.waiting", "Searching the corpus"));
  openDialog(dialog, save);
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
  preview();
}

/** After a conflict has been shown, saving again goes ahead on the template as it now is. */
const latest = (template) => (list.current()?.id === template.id ? list.current() : template);

export function edit() {
  const template = list.current();
  if (!template) return;
  openEditor("Edit the template", template, target, () => {
    // A side that was not touched is not sent, since a text area changes the kind of its line breaks.
    const touched = Object.entries(typed()).filter(([side, text]) => text !== before[side]);
    return saveEdit(latest(template), Object.fromEntries(touched));
  });
  const before = typed();
}

export const add = () => openEditor("Add a template", null, source, () => saveAdded(typed()));

export function note() {
  const template = list.current();
  const field = $("#note textarea");
  if (!template) return;
  field.value = template.note;
  openDialog($("#note"), () => saveNote(latest(template), field.value));
}
