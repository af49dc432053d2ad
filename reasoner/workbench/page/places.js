// Where the nodes were shown around each edit on the canvas. A text without positions would be laid out anew, and jump.

const REMEMBERED_TEXTS = 100;

/** @param {import("./types.js").GraphNode[]} nodes */
export function placesOf(nodes) {
  return Object.fromEntries(nodes.map(({ name, at }) => [name, at]));
}

export class HeldPlaces {
  constructor() {
    /** @type {Map<string, import("./types.js").Places>} By the model's text, so that they hold through undo and redo. */
    this.byText = new Map();
  }

  /** @param {string} text */
  of(text) {
    return this.byText.get(text) ?? null;
  }

  /**
   * @param {string} before The text that was edited.
   * @param {string} after
   * @param {{rename?: string, to?: string, move?: string, add?: string, tidy?: boolean}} change
   * @param {import("./types.js").GraphNode[]} nodes Those that are shown.
   */
  carryOver(before, after, change, nodes) {
    if (change.move || change.add || change.tidy) {
      this.byText.delete(after); // It says itself where the nodes go.
      return;
    }
    const places = this.of(before) ?? placesOf(nodes);
    this.byText.set(after, change.rename && change.to ? { ...places, [change.to]: places[change.rename] } : places);
    for (const text of [...this.byText.keys()].slice(0, -REMEMBERED_TEXTS)) this.byText.delete(text);
  }
}
