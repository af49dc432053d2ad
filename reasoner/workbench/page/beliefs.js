// Each node's chances as bars. A click on a state makes that the node's known state.
import { make } from "./dom.js";
import { withGiven } from "./question.js";
import { failure, say } from "./sections.js";
import { work } from "./server.js";

/** @typedef {{node: string, prior: Record<string, number>, posterior: Record<string, number>, change: string | null}} Belief */

export class Beliefs {
  /** @param {import("./panels.js").Actions} actions */
  constructor(actions) {
    this.ask = actions.ask;
    /** @type {Map<string, string>} The state that was last clicked, for each node. */
    this.chosen = new Map();
  }

  /** @param {import("./types.js").GraphNode} node One that is known. Without a choice it is true, if it can be. */
  stateOf({ name, states }) {
    return states.find((state) => state === this.chosen.get(name)) ?? states.find((state) => /^(true|yes)$/i.test(state)) ?? states[0];
  }

  /** @param {import("./types.js").Shown} shown */
  known({ view, question }) {
    return view.nodes.filter((node) => question.given.includes(node.name) || node.roles.includes("selected"));
  }

  /** @param {import("./types.js").Shown} shown */
  question(shown) {
    const findings = this.known(shown).map((node) => `${node.spelled} = ${JSON.stringify(this.stateOf(node))}`);
    return `beliefs | {${findings.join(", ")}}`;
  }

  /** @param {import("./types.js").Shown} shown */
  async section(shown) {
    const { text, view, question } = shown;
    if (!view.hasTables) return say("This model has no probability tables. Write rows such as P(rain) = 0.2, or open the example wet_lawn.");
    const states = new Map(this.known(shown).map((node) => [node.name, this.stateOf(node)]));
    const reply = await work("panel", "beliefs", { text, question: this.question(shown) }, "panel");
    if (!reply.beliefs) return failure(reply);
    const nodes = new Map(view.nodes.map((node) => [node.name, node]));

    /** @type {(node: import("./types.js").GraphNode, belief: Belief, state: string) => HTMLElement} */
    const row = ({ name, roles }, { prior, posterior }, state) => {
      const isKnown = states.get(name) === state;
      const onclick = () => {
        this.chosen.set(name, state);
        this.ask(roles.includes("selected") ? { ...question } : withGiven(question, name, !isKnown));
      };
      const bar = make("span", { className: "bar", title: `Without evidence: ${prior[state].toFixed(4)}` });
      bar.style.cssText = `--chance: ${posterior[state] * 100}%; --prior: ${prior[state] * 100}%`;
      const about = { type: "button", className: "state", ariaLabel: `${name} = ${state}`, ariaPressed: String(isKnown), onclick };
      return make("button", about, make("span", {}, state), bar, posterior[state].toFixed(4));
    };
    const rows = /** @type {Belief[]} */ (reply.beliefs).flatMap((belief) => {
      const node = /** @type {import("./types.js").GraphNode} */ (nodes.get(belief.node));
      const remark = belief.change === "out of reach" ? "separated from the evidence" : "";
      return [make("h2", {}, node.name, make("small", {}, remark)), ...node.states.map((state) => row(node, belief, state))];
    });
    const evidence = [...states].map((pair) => pair.join(" = ")).join(", ") || "none";
    const help = "Click a state to observe it, and again to let it go. A line marks each chance without evidence.";
    return [make("h2", {}, `Evidence: ${evidence}`), ...say(help), ...rows];
  }
}
