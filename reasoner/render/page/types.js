// The data that Python writes into the page. A node is its position in `names`, and an atom is a number.

/**
 * A head, a bound, and pairs of a literal and its weight. A negative literal says that its atom does not hold.
 * @typedef {[number, number, [number, number][]]} Rule
 * @typedef {"source" | "target" | "given" | "soft"} Part
 * @typedef {Record<Part, number[]>} Question
 */

/**
 * A directed graph of points, each a node and a mark. The last number of an entry is the atom that switches it on.
 * @typedef {object} Routes
 * @property {[number, string][]} points
 * @property {[number, number][]} opens
 * @property {[number, number, number][]} hop
 * @property {[number, number][]} closes
 */

/**
 * @typedef {object} Model
 * @property {Rule[][]} strata
 * @property {Record<Part | "connected", Record<number, number>>} atoms
 * @property {Routes | null} routes
 * @property {Record<string, number>} edgeOf The edge of each step, by "node mark mark node".
 * @property {boolean} acceptsSoft
 * @property {string[]} names
 * @property {number[]} selected
 * @property {Question} question
 */

/**
 * `marks` has the two marks of each step.
 * @typedef {{nodes: number[], marks: [string, string][]}} Trail
 * @typedef {{separated: boolean, trails: Trail[], isComplete: boolean}} Answer
 */

export {};
