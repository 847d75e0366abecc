from tests.secrecy.conftest import game, standoff  # noqa: F401
