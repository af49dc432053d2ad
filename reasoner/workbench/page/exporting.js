// The Export dialog.
import { dialog, element, offer, stem, succeeded } from "./dom.js";
import { work } from "./server.js";

/** Each format, its words, and its ending. */
const FORMATS = [
  ["svg", "Picture: SVG", "svg"],
  ["png", "Picture: PNG", "png"],
  ["pdf", "Picture: PDF", "pdf"],
  ["tikz", "Picture: TikZ", "tex"],
  ["mermaid", "Picture: Mermaid", "mmd"],
  ["html", "A live page", "html"],
  ["dagitty", "Model: dagitty", "dagitty"],
  ["dot", "Model: DOT", "dot"],
  ["graphml", "Model: GraphML", "graphml"],
  ["csv", "Model: edge list", "csv"],
  ["modelstring", "Model: bnlearn's modelstring", "txt"],
  ["bif", "Model: BIF", "bif"],
];

/**
 * @typedef {object} Current
 * @property {string} file
 * @property {string} text
 * @property {import("./types.js").Places} places
 * @property {[string, string][]} questions Those that a picture could show, each with its words; the likeliest first.
 * @property {string | null} separation The question on the canvas, if there is one.
 */

/** @param {() => Current} current */
export function offerExports(current) {
  const box = dialog("exporting");
  const chosen = () => FORMATS.find(([format]) => format === element("format").value) ?? FORMATS[0];
  const isPicture = () => chosen()[1].startsWith("Picture");
  offer(element("format"), FORMATS.map(([format, words]) => [format, words]));
  element("format").addEventListener("change", () => (element("picture-options").hidden = !isPicture()));
  element("export").addEventListener("click", () => {
    offer(element("marked"), [...current().questions, ["", "Nothing: the graph alone"]]);
    box.showModal();
  });
  box.addEventListener("close", async () => {
    if (box.returnValue !== "export") return;
    box.returnValue = "";
    const [[format, , ending], { file, text, places, separation }] = [chosen(), current()];
    const picture = {
      question: element("marked").value || null,
      answer: element("with-answer").checked,
      legend: element("with-legend").checked,
      width: element("width").valueAsNumber || null,
      ...(element("layout").value ? { direction: element("layout").value } : { places }),
    };
    const options = isPicture() ? picture : format === "html" ? { question: separation } : format === "dagitty" ? { places } : {};
    const reply = await work("panel", "export", { text, format, ...options });
    if (succeeded(reply)) download(`${stem(file)}.${ending}`, reply.content);
  });
}

/**
 * @param {string} name
 * @param {string} base64
 */
function download(name, base64) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
