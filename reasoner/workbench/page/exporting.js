// The Export dialog.
import { dialog, element, offer, stem, succeeded } from "./dom.js";
import { placesOf } from "./places.js";
import { spelled } from "./question.js";
import { work } from "./server.js";

/** Each format, its words, and its ending. */
const PICTURES = [
  ["svg", "Picture: SVG", "svg"],
  ["png", "Picture: PNG", "png"],
  ["pdf", "Picture: PDF", "pdf"],
  ["tikz", "Picture: TikZ", "tex"],
  ["mermaid", "Picture: Mermaid", "mmd"],
];
const FORMATS = [
  ...PICTURES,
  ["html", "A live page", "html"],
  ["dsep", "Model: dsep, which holds everything", "dsep"],
  ["dagitty", "Model: dagitty", "dagitty"],
  ["dot", "Model: DOT", "dot"],
  ["graphml", "Model: GraphML", "graphml"],
  ["csv", "Model: edge list (csv)", "csv"],
  ["modelstring", "Model: bnlearn's modelstring", "txt"],
  ["bif", "Model: BIF", "bif"],
];

/**
 * @param {() => {file: string, text: string}} model
 * @param {import("./panels.js").Panels} panels
 */
export function offerExports(model, panels) {
  const box = dialog("exporting");
  const chosen = () => FORMATS.find(([format]) => format === element("format").value) ?? FORMATS[0];
  const isPicture = () => PICTURES.includes(chosen());
  offer(element("format"), FORMATS.map(([format, words]) => [format, words]));
  element("format").addEventListener("change", () => (element("picture-options").hidden = !isPicture()));
  element("export").addEventListener("click", () => {
    offer(element("marked"), [...panels.pictureQuestions(), ["", "Nothing: the graph alone"]]);
    box.showModal();
  });
  box.addEventListener("close", async () => {
    if (box.returnValue !== "export") return;
    box.returnValue = "";
    const [[format, , ending], { file, text }, { view, question }] = [chosen(), model(), panels.shown];
    const [places, { x, y, given, isWhole }] = [placesOf(view.nodes), spelled(question, view)];
    const picture = {
      question: element("marked").value || null,
      answer: element("with-answer").checked,
      legend: element("with-legend").checked,
      width: element("width").valueAsNumber || null,
      ...(element("layout").value ? { direction: element("layout").value } : { places }),
    };
    /** @type {Record<string, object>} */
    const others = { html: { question: isWhole ? `${x} _||_ ${y} | ${given}` : null }, dagitty: { places } };
    const options = isPicture() ? picture : others[format];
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
