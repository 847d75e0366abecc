"""Who is looking."""

from typing import NamedTuple

from fracas.engine.model.state import Id

# The characters whose players may see something, beside the GM. None means everyone.
Audience = tuple[Id, ...] | None


class Viewer(NamedTuple):
    gm: bool = False
    characters: tuple[Id, ...] = ()

    def is_in(self, audience: Audience) -> bool:
        return self.gm or audience is None or any(who in audience for who in self.characters)


THE_GM = Viewer(gm=True)
