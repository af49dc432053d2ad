"""Every threshold for choosing an evaluator, each with its reason. None of them changes an answer."""

from reasoner.graph.graph import Graph

# Single questions.

# Loading the compiled loop takes about this long, so it is loaded once the solver has taken as much.
LOOP_LOAD_SECONDS = 0.5
# The solver's time for one question: this much for each node and edge, and for a few more as its overhead.
SOLVER_SECONDS_PER_ELEMENT = 3e-6
SOLVER_OVERHEAD_ELEMENTS = 40
# Above this many nodes and edges, each question is ground afresh: on a long chain, preparing the solver for any
# question takes quadratic time.
GROUND_EACH_QUESTION_ELEMENTS = 8_000
# Up to this many nodes and edges, ground rules are not counted if the text of the rules bounds their number. The
# count costs a callback for each rule, which is a third of such a small job.
UNCOUNTED_ELEMENTS = 200
# A weight rule is compiled as a counter with this many states at most; past that, only the solver takes the program.
LARGEST_WEIGHT_RULE = 20_000

# Listings and counts.

# The bits of an integer beat decision diagrams up to this many conditioning sets.
ALL_SETS_AS_BITS = 2**16
# Diagrams do badly where only small sets count, so bits then win for longer.
SMALL_SETS_AS_BITS = 2**20
# Each atom has a bit for each set. This keeps them all within 1 GB.
BITS_IN_ALL_ATOMS = 2**33
# With many candidates, the solver gives the first lines three to six times sooner than diagrams do, but diagrams
# give a million lines over ten times sooner. So a listing starts with the solver, and tries diagrams once it has
# proved this long. One row can hold billions of lines, so the change cannot wait for the next row.
LINES_BEFORE_DIAGRAMS = 5_000
# Diagrams that are only being tried get this many nodes, so that a failure is quick.
TRIAL_DIAGRAM_NODES = 2**22
# Gaussian elimination fills the rules in. Past this many products it costs more than it saves.
ELIMINATION_PRODUCTS = 200_000
ELIMINATION_PRODUCTS_PER_ATOM = 20

# Minimal separators.

# The sets of one solve are sorted before any is listed, so past this many the work is cut finer.
MINIMAL_SETS_AT_ONCE = 10_000
# Up to this many nodes, one solve for all of a source's targets beats a solve for each pair.
WHOLE_ROW_NODES = 100


def elements(graph: Graph) -> int:
    return len(graph.labels) + len(graph.edges)


class LoopPolicy:
    """When to load the compiled loop: as soon as doing without it has cost as much as loading it would."""

    def __init__(self) -> None:
        self.solver_seconds = 0.0
        self.is_loaded = False

    def wants_loop(self, graph: Graph, questions: int) -> bool:
        seconds_each = (elements(graph) + SOLVER_OVERHEAD_ELEMENTS) * SOLVER_SECONDS_PER_ELEMENT
        return self.is_loaded or self.solver_seconds + (questions - 1) * seconds_each > LOOP_LOAD_SECONDS


# A process pays for the loop once, so models share one account unless they are given another.
SHARED_LOOP_POLICY = LoopPolicy()
