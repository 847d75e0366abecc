"""Starting the Discord bot with `fracas serve`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from fracas.cli.console import fail, out, plain
from fracas.web.settings import Settings

# No flag gives it, since other users of a computer can read a command's flags.
_VARIABLE = "FRACAS_DISCORD_TOKEN"


def discord_token() -> str:
    return os.environ.get(_VARIABLE, "").strip()


@contextmanager
def discord_bot(settings: Settings) -> Iterator[None]:
    """Run the bot until the block ends, if a token is set."""
    from fracas.web.addresses import outside_origin, own_origin

    if not (token := discord_token()):
        yield
        return
    try:
        from fracas.discord.channels import Server
        from fracas.discord.runner import TokenRefused, running
    except ModuleNotFoundError:
        fail(f'{_VARIABLE} is set, but the bot needs its extra: pip install ".[discord]"')
    origin = outside_origin(settings) or own_origin(settings)
    server = Server(origin, token, settings.key, settings.key_for_all)
    try:
        with running(settings.db, server, lambda news: out.print(plain(news))):
            yield
    except TokenRefused:
        fail(
            f"Discord refused {_VARIABLE}. In its Developer Portal, open your application, "
            "then Bot, and press Reset Token for a new one."
        )
