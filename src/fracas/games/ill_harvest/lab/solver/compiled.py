"""The search, compiled by Numba. Importing this loads it from the cache, or else compiles it.

The modules that it is made from stay plain Python, for those who cannot or will not wait.
"""

from inspect import isfunction
from pathlib import Path
from typing import Any
from zlib import crc32

from numba import from_dtype, njit, typeof
from numba.extending import register_jitable

from fracas.games.ill_harvest.lab.model import hands, position
from fracas.games.ill_harvest.lab.solver import moves, nodes, search, table

_MODULES = hands, position, moves, nodes, search, table
# Nothing here allocates, and counting references to arrays would slow every call.
_FLAGS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _compile() -> Any:
    for module in _MODULES:
        for each in vars(module).values():
            if isfunction(each) and each.__module__ == module.__name__:
                register_jitable(**_FLAGS)(each)
    # The cache notices a change to this file or to a closure, and not to what is called.
    sources = b"".join(Path(str(each.__file__)).read_bytes() for each in _MODULES)
    version = crc32(sources) + 1

    def run(line: Any, rows: Any, rolls: Any, job: Any, rules: Any) -> bool:
        return version != 0 and search.search(line, rows, rolls, job, rules)

    arrays = (from_dtype(nodes.layout(each))[::1] for each in (nodes.Node, nodes.Row, nodes.Roll))
    rules = typeof(position.Rules())  # type: ignore[no-untyped-call]
    types = *arrays, from_dtype(nodes.layout(nodes.Job)), rules
    return njit(types, cache=True, **_FLAGS)(run)


run = _compile()
