"""Adding pictures to a table within each seat's quota, and reading those that a seat may see."""

import asyncio
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from fracas.engine import limits
from fracas.engine.campaign import pictures
from fracas.engine.campaign.pictures import Subject, UploadedId, id_of
from fracas.engine.log.quotas import exceeded_share, seat_share
from fracas.engine.model.ids import GM, THE_GM, Id
from fracas.engine.model.refusal import Refusal
from fracas.engine.model.verbs import Move
from fracas.engine.papers.papers import AlbumEntry
from fracas.scenario.pictures import PORTRAIT, WIDE, Picture, encode
from fracas.slices import lock_of
from fracas.store.base import Store
from fracas.table.host import Host
from fracas.table.submit import Deferred, Receipt, submit
from fracas.table.view import View

_ENCODING = ThreadPoolExecutor(1, "fracas-pictures")  # so that waiting ones hold no other thread
_FREE_SOME = "Erase unused ones under Pictures, in the Menu."


class StoredPicture(NamedTuple):
    """One picture that counts towards a quota."""

    id: str
    size: int  # in bytes
    of: str  # what it was first put on
    by: str
    in_use: bool


class PictureUsage(NamedTuple):
    """A seat's pictures and its quota: its own share, or for the GM the whole table's."""

    pictures: list[StoredPicture]  # the largest first
    used: int  # in bytes
    limit: int


def subjects_of(view: View) -> dict[str, Subject]:
    """Return what this seat may give a picture, by name."""
    if not (view.is_gm or view.characters):
        return {}
    return pictures.changeable(view.state, view.papers, view.viewer)


def _mover(view: View) -> Id:
    if not (view.is_gm or view.characters):
        raise Refusal("not-your-seat", "Only the GM and the players change pictures.")
    return GM if view.is_gm else view.characters[0]


def picture_move(view: View, name: str, picture_id: str) -> Move:
    who, state, papers = _mover(view), view.state, view.papers
    if name not in subjects_of(view) and name in pictures.changeable(state, papers, THE_GM):
        message = "You may change the pictures of your own characters and pages."
        raise Refusal("not-your-seat", message)
    subject = pictures.find_subject(name, state, papers, view.viewer)
    who = subject.id if subject.kind == "character" and not view.is_gm else who
    return Move(who, pictures.picture, {"subject": subject, "picture": picture_id})


def erase_move(view: View, picture_id: str) -> Move:
    return Move(_mover(view), pictures.erase, {"picture": picture_id})


async def encoded(sent: BinaryIO, side: int = WIDE) -> Picture:
    return await asyncio.get_running_loop().run_in_executor(_ENCODING, encode, sent, side)


async def add_picture(
    host: Host, view: View, name: str, sent: BinaryIO
) -> tuple[Receipt, list[str]]:
    """Give a subject a picture. Return the move's receipt, and warnings for its sender."""
    side = (
        PORTRAIT if picture_move(view, name, "").arguments["subject"].kind == "character" else WIDE
    )
    data, warnings = await encoded(sent, side)
    new = id_of(data)
    receipt = await submit_with_pictures(
        host, view, lambda now: picture_move(now, name, UploadedId(new)), {new: data}
    )
    return receipt, warnings


class _AlbumChanged(Exception):
    """A picture came or went after the sizes were read."""


async def submit_with_pictures(
    host: Host, view: View, move: Deferred, files: Mapping[str, bytes], request_id: str = ""
) -> Receipt:
    """Make a move that brings these files, by id, if the seat has room for them."""

    def if_they_fit(now: View) -> Move:
        if files and now.unfiltered.log.papers.album is not album:
            raise _AlbumChanged
        if new := [len(data) for each, data in files.items() if each not in sizes]:
            _check_quota(now, sizes, new)
        return move(now)

    # Uploads to this process take turns, so only another process's can make one start again.
    async with lock_of(f"pictures of {view.id}"):
        while True:
            album = (await host.table(view.id)).log.papers.album
            sizes = await asyncio.to_thread(host.store.picture_sizes, view.id)
            with suppress(_AlbumChanged):
                return await submit(
                    host, view.id, view.seat, if_they_fit, request_id, pictures=files
                )


def _check_quota(view: View, sizes: Mapping[str, int], new: list[int]) -> None:
    album, size, count = view.unfiltered.log.papers.album, sum(new), len(new)
    # A table from a player's export may lack some files.
    every = {each: sizes.get(each, 0) for each in {*sizes, *album}}
    if len(every) + count > limits.PICTURES or sum(every.values()) + size > limits.PICTURES_BYTES:
        most = f"{limits.PICTURES:,} pictures, and {limits.PICTURES_BYTES // 10**6} MB of them"
        raise Refusal("table-full", f"A table keeps at most {most}. {_FREE_SOME}")
    if view.is_gm:
        return
    own = [every[each] for each in view.papers.album]
    players = [every[each] for each, kept in album.items() if not kept.owner.includes(THE_GM)]
    whose = exceeded_share(sum(own) + size, sum(players) + size, limits.PICTURES_BYTES)
    if whose := whose or exceeded_share(len(own) + count, len(players) + count, limits.PICTURES):
        raise Refusal("table-full", f"{whose} share of the room for pictures is full. {_FREE_SOME}")


async def picture_usage(store: Store, view: View) -> PictureUsage:
    sizes = await asyncio.to_thread(store.picture_sizes, view.id)
    used = pictures.in_use(view.state, view.papers)
    kept = [
        StoredPicture(each, sizes[each], one.of, _sender(view, one), each in used)
        for each, one in view.papers.album.items()
        if each in sizes
    ]
    kept.sort(key=lambda each: -each.size)
    limit = limits.PICTURES_BYTES if view.is_gm else seat_share(limits.PICTURES_BYTES)
    return PictureUsage(kept, sum(each.size for each in kept), limit)


def _sender(view: View, kept: AlbumEntry) -> str:
    if kept.owner.includes(THE_GM):
        return "the GM"
    return next((c.name for c in view.state.cast if c.id in kept.owner.keepers), "a player")


def seen_pictures(store: Store, view: View, ids: Collection[str] | None = None) -> dict[str, bytes]:
    """Return the pictures that a seat sees, sent or has in its recap. The GM gets all."""
    if not view.is_gm:
        papers = view.papers
        seen = view.once(
            "pictures",
            lambda _: pictures.in_use(view.state, papers) | {*papers.album, *view.log.pictures},
        )
        ids = seen if ids is None else seen.intersection(ids)
    return store.pictures(view.id, ids)
