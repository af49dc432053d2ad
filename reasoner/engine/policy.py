"""Every threshold for choosing an evaluator, each with its reason. None of them changes an answer."""

from reasoner.graph.graph import Graph

# Single questions.

# Loading a compiled kernel takes about this long, so it is loaded once doing without it has taken as much.
LOOP_LOAD_SECONDS = 0.5
# A program that asks this many questions at once is seldom done, so it gets the compiled kernel whatever they cost.
QUESTIONS_THAT_PROMISE_MORE = 3_000
# Python's time for a pass of the local kernel over a graph, for each node and edge. Laying a graph out is a few passes.
PYTHON_SECONDS_PER_ELEMENT = 3e-7
LAYOUT_PASSES = 4
# The solver's time for one question, for each node and edge.
SOLVER_SECONDS_PER_ELEMENT = 3e-6
# Any question also costs as much as this many more.
OVERHEAD_ELEMENTS = 40
# A generic pair of nodes gets this many ground rules, and its tables this many cells: many times what a shipped
# criterion needs. With more kinds of pair and values of attributes than this, clingo is quicker on the graph itself.
PATTERN_RULES = 10_000
PATTERN_TABLE_CELLS = 2**20
PATTERN_KINDS_AND_ATTRIBUTES = 48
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
# A count takes the small sets in chunks, whose bits stay in the processor's cache.
SETS_IN_A_CHUNK = 2**17
# On a tangled graph, diagrams seldom finish a count at all. Bits take time in proportion to the sets.
SMALL_SETS_AS_BITS_IF_TANGLED = 2**26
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
# Where the solver gives sets one by one, this many of each size are sorted, so that a short list is in order.
PICKS_SORTED = 100
# Up to this many nodes, one solve for all of a source's targets beats a solve for each pair.
WHOLE_ROW_NODES = 100
# Setting the solver up takes as long, for each node and edge, as a search for a cut does for this many arcs. Each
# further so many nodes and edges add as much again, because the solver prepares long chains in quadratic time.
SOLVER_SET_UP_ARCS, SOLVER_SET_UP_DOUBLING_ELEMENTS = 40, 1_500


def elements(graph: Graph) -> int:
    return len(graph.labels) + len(graph.ends) // 2


def cut_searches(graph: Graph, arcs: int) -> int:
    """Cuts give the first sets at once, and the solver many sets faster. It takes over when they have cost as much.

    This counts work and not time, so that a list is in the same order on every run.
    """
    size = elements(graph) + OVERHEAD_ELEMENTS
    return SOLVER_SET_UP_ARCS * size * (1 + size // SOLVER_SET_UP_DOUBLING_ELEMENTS) // (arcs + OVERHEAD_ELEMENTS)


class LoopPolicy:
    """When to load compiled code: as soon as doing without it has cost as much as loading it would."""

    def __init__(self) -> None:
        self.seconds_spent = 0.0
        self.is_loaded = False

    def spend(self, seconds: float) -> None:
        self.seconds_spent += seconds

    def wants_compiled(self, graph: Graph, passes: int, seconds_per_element: float) -> bool:
        """Whether it is worth having for so many more passes over the graph."""
        if not self.is_loaded:
            expected = passes * (elements(graph) + OVERHEAD_ELEMENTS) * seconds_per_element
            is_long = self.seconds_spent + expected > LOOP_LOAD_SECONDS or passes >= QUESTIONS_THAT_PROMISE_MORE
            self.is_loaded = is_long and _can_compile()
        return self.is_loaded


def _can_compile() -> bool:
    import numba

    return not numba.config.DISABLE_JIT


# A process pays for compiled code once, so models share one account unless they are given another.
SHARED_LOOP_POLICY = LoopPolicy()
