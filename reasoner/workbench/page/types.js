// What the server sends.

/**
 * @typedef {{cause: string, mend: string, file: string | null, line: number | null, column: number | null}} Fault
 * @typedef {[string, string, string]} Edge
 * @typedef {{name: string, spelled: string, roles: string[], label: string, states: string[], at: [number, number]}} GraphNode
 * @typedef {{text: string, causal: boolean, edges: number[], reasons: string[]}} Path
 * @typedef {{x: string[], y: string[], given: string[]}} Question
 * @typedef {{title: string, paths: Path[], hasMore: boolean}} PathList
 * @typedef {{text: string, question: Question}} Choice A statement that a click puts on the canvas.
 * @typedef {Record<string, number[]>} Places Where each node is shown.
 */

/**
 * @typedef {object} View
 * @property {string} svg
 * @property {GraphNode[]} nodes
 * @property {Edge[]} edges
 * @property {string} rules
 * @property {boolean} hasTables
 * @property {Fault | null} fault Why the rules refuse the graph.
 * @property {string[]} notes
 */

/**
 * @typedef {object} Explanation
 * @property {boolean} separated
 * @property {string} verdict
 * @property {string} reason
 * @property {PathList[]} lists
 * @property {string[]} blockers
 */

/**
 * @typedef {object} Shown
 * @property {string} text The last text that could be read.
 * @property {View} view
 * @property {Question} question
 * @property {Explanation | null} explanation
 */

export const EMPTY_VIEW = /** @type {View} */ ({ svg: "", nodes: [], edges: [], rules: "d", hasTables: false, fault: null, notes: [] });
