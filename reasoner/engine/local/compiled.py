"""The kernel, compiled. Importing this loads numba, so a short job never does."""

import inspect

from reasoner.engine.compilation import BYTE_ARRAY, BYTES, WORDS, compiled, inline
from reasoner.engine.local import kernel

for _name, _function in inspect.getmembers(kernel, inspect.isfunction):
    if _name.startswith("_") or _function in (kernel.record_size, kernel.row_of):
        inline(_function)

lay_out = compiled(WORDS, WORDS, BYTES, BYTES)(kernel.lay_out)
answer = compiled(WORDS, WORDS, BYTES)(kernel.answer)
answer_many = compiled(WORDS, WORDS, BYTES, BYTES, BYTE_ARRAY)(kernel.answer_many)
answer_parts = compiled(WORDS, WORDS, BYTES)(kernel.answer_parts)
sweep = compiled(WORDS, WORDS, BYTES, WORDS)(kernel.sweep)
copy_states = compiled(WORDS, WORDS, BYTES, WORDS)(kernel.copy_states)
