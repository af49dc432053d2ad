"""Every stated limit. Past one, the answer is a `LimitError`; docs/limits.md lists them."""

FILE_BYTES = 256 * 2**20
NODES = 1_000_000
EDGES = 2_000_000
NESTING = 100

# Grounding may take this many rules, and more for a larger graph.
GROUND_RULES = 3_000_000
GROUND_RULES_PER_NODE_OR_EDGE = 50

DIAGRAM_NODES = 2**25
DIAGRAM_VARIABLES = 5_000
# A graph with more nodes than this, and too tangled for diagrams to be likely to fit, gets a part of them.
DIAGRAM_SAFE_VARIABLES, DIAGRAM_TANGLED_DIVISOR = 40, 16
LISTED_LINES = 100_000_000
# The minimal sets of one pair, without a limit of the caller's. In a very large graph each can take a second, so there
# the list ends sooner: past a few sets, once the searches for them have gone over so many arcs.
MINIMAL_SETS = 10_000
FEW_MINIMAL_SETS, MINIMAL_SET_SEARCH_ARCS = 10, 2_000_000
PATH_COUNTING_STEPS = 3_000_000
LISTED_DAGS = 100_000
# For the DAGs of a class in which some more arrows are known.
COUNTED_SUBGRAPHS = 20_000
SEARCH_NODES = 12
# `discover` and `repair`: their nodes, the rules of all their copies of a criterion, and the graphs counted or listed.
FITTED_NODES, SEARCH_GROUND_RULES = 100, 6_000_000
COUNTED_GRAPHS, LISTED_GRAPHS = 10_000_000, 100_000
LIVE_NODES = 500
WORKBENCH_SECONDS, REQUEST_BYTES = 60, 32 * 2**20
TABLE_ROWS = 2**20
JOINT_ROWS = 2**16
TABLE_CELLS = 2**27

# A check against data. All the minimal implications of a larger graph are too many, and slow even to count.
CHECKED_NODES, CHECKED_STATEMENTS = 150, 20_000
# With a bound on the sets, or with the basis, a check may have this many pairs, and more statements for each.
CHECKED_PAIRS, CHECKED_STATEMENTS_PER_PAIR = 1_000_000, 3
CATEGORY_LEVELS = 1_000
SAMPLED_CELLS = 2**28
LINEAR_MODEL_NODES = 5_000
# Rows drawn for each one that selection keeps.
SAMPLING_ATTEMPTS = 1_000

# Only the command line enforces this: a library cannot end its host's process.
MEMORY_BYTES = 8 * 2**30
