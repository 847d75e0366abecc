"""Adding a picture to a table, and reading those that a seat may see."""

import asyncio
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from fracas.engine import limits
from fracas.engine.campaign.pictures import Subject, find_subject, picture, pictures, subjects
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import GM, Id
from fracas.engine.model.verbs import Move
from fracas.store.base import Store
from fracas.table.host import Host
from fracas.table.pictures.encoding import PORTRAIT, WIDE, encode, id_of
from fracas.table.submit import Receipt, submit
from fracas.table.view import View

_ENCODING = ThreadPoolExecutor(1, "fracas-pictures")  # a large one takes much memory


def changeable(view: View) -> dict[str, tuple[Id, Subject]]:
    """What this seat may give a picture, by name, each with the mover who does it."""
    movers = [GM] if view.is_gm else view.characters
    return {n: (who, s) for who in movers for n, s in subjects(view.state, who).items()}


def picturing(view: View, name: str, picture_id: str) -> Move:
    if not (own := changeable(view)):
        raise Refusal("not-your-seat", "Only the GM and the players change pictures.")
    if name not in own and name in subjects(view.state, GM):
        raise Refusal(
            "not-your-seat", "You may change the pictures of your own characters and pages."
        )
    who = own.get(name, next(iter(own.values())))[0]
    subject = find_subject(name, view.state, who)
    return Move(who, picture, {"subject": subject, "picture": picture_id})


async def add_picture(host: Host, view: View, name: str, sent: bytes) -> Receipt:
    side = PORTRAIT if picturing(view, name, "").arguments["subject"].kind == "character" else WIDE
    data = await asyncio.get_running_loop().run_in_executor(_ENCODING, encode, sent, side)
    sizes = await asyncio.to_thread(host.store.picture_sizes, view.id)
    if len(sizes) >= limits.PICTURES or sum(sizes) + len(data) > limits.PICTURES_BYTES:
        most = f"{limits.PICTURES:,} pictures, and {limits.PICTURES_BYTES // 10**6} MB of them"
        raise Refusal("table-full", f"A table keeps at most {most}.")
    new = id_of(data)
    return await submit(
        host, view.id, view.seat, lambda now: picturing(now, name, new), pictures={new: data}
    )


def seen_pictures(store: Store, view: View, ids: Collection[str] | None = None) -> dict[str, bytes]:
    """The GM has those too that an undo would bring back."""
    if not view.is_gm:
        seen = view.once("pictures", lambda: set(pictures(view.state).values()))
        ids = seen if ids is None else seen.intersection(ids)
    return store.pictures(view.id, ids)
