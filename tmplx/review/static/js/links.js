// A pair's tokens in two rows, with a line for each word link.

import { h } from "./dom.js";
import { project } from "./project.js";
import { hue } from "./text.js";

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST = 0.76; // a long pair is set smaller down to this, and then scrolls

export function wordLinks({ tokens, links }) {
  const token = ({ text, variable, context }) => h(context ? "span.context" : "span", { "data-hue": hue(variable) }, text);
  const rows = tokens.map((side, index) => h("div.tokens", { lang: project.languages[index], dir: "auto" }, side.map(token)));
  const drawing = document.createElementNS(SVG, "svg");
  const figure = h("div", rows[0], drawing, rows[1]);

  function path([i, j]) {
    const [from, to] = [rows[0].children[i], rows[1].children[j]].map((word) => word.offsetLeft + word.offsetWidth / 2);
    const curve = document.createElementNS(SVG, "path");
    curve.setAttribute("d", `M${from} 1C${from} 13 ${to} 17 ${to} 29`);
    if (tokens[0][i].variable) curve.dataset.hue = hue(tokens[0][i].variable);
    curve.classList.toggle("context", tokens[0][i].context);
    return curve;
  }

  // The words have places only once they are on the page.
  const frame = h("div.links", figure);
  const observer = new ResizeObserver(() => {
    if (!frame.clientWidth) return; // the view is hidden
    observer.disconnect();
    figure.style.fontSize = `${Math.max(SMALLEST, Math.min(1, (0.96 * frame.clientWidth) / figure.offsetWidth))}em`;
    drawing.replaceChildren(...links.map(path));
  });
  observer.observe(frame);
  return frame;
}
