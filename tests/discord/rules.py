"""Rules from Discord's docs, on threads and menus, that simcord does not keep by itself."""

from unittest.mock import patch

from simcord.backend.access import channel_accessible
from simcord.backend.errors import BackendError
from simcord.backend.serializers import thread_payload
from simcord.http import router


def enforced():
    """While this is entered, simcord checks each of the bot's requests against these rules."""
    dispatch = router.dispatch

    def checked(backend, method, path, **request):
        _check_menus(request.get("json"))
        kind, id_, *rest = path.strip("/").split("/")
        if kind == "channels" and (channel := backend.channels.get(int(id_))):
            _check_thread(backend, channel, method, rest)
            is_unarchiving = (method, request.get("json")) == ("PATCH", {"archived": False})
            if is_unarchiving and backend.bot_user.id in channel.thread_members:
                # Any member may, though simcord asks for a moderator.
                backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})
                return thread_payload(backend, channel)
        elif kind == "interactions":
            channel = backend.channels[backend.interaction_by_token(rest[0]).channel_id]
            if channel.is_thread and channel.thread_metadata.archived:
                raise BackendError(400, 50083, "Thread is archived")
        return dispatch(backend, method, path, **request)

    return patch.object(router, "dispatch", checked)


def _check_thread(backend, channel, method, rest):
    if not channel.is_thread:
        return
    if not channel_accessible(backend, channel.id, backend.bot_user.id):
        raise BackendError(403, 50001, "Missing Access")  # a private one, without an invitation
    if channel.thread_metadata.locked and method in ("POST", "PATCH"):
        raise BackendError(403, 160005, "Thread is locked")
    if (method, rest) == ("POST", ["messages"]):
        channel.thread_metadata.archived = False


def _check_menus(sent):
    if isinstance(sent, dict):
        if sent.get("min_values") == 0 and sent.get("required", True):
            raise BackendError(400, 50035, "min_values must be at least 1 if required")
        sent = list(sent.values())
    for each in sent if isinstance(sent, list) else ():
        _check_menus(each)
