"""The server makes room for as many screens as its limits promise."""

import resource

from fracas.engine import limits
from fracas.web.server import allow_open_files


def test_a_low_limit_on_open_files_is_raised_as_far_as_the_system_allows():
    before = _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        allow_open_files()
        assert resource.getrlimit(resource.RLIMIT_NOFILE) == (min(2 * limits.STREAMS, hard), hard)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
