"""Webhook posts that both Discord and Slack can read. People's words are escaped."""

import re
from collections.abc import Iterator
from html import escape

import httpx

from fracas.alerts.notices import Notice
from fracas.engine.model.refusal import Refusal

LENGTH = 950  # characters, so that even with each one escaped a post fits Discord's 2,000
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@#]|(?<=:)/|^[ \t]*[-+]|(?<=\d)\.(?= )", re.MULTILINE)
_DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/")
# A thread's id, or its link, which may name its forum first or one of its messages afterwards.
_THREAD = re.compile(r"(?:.*/threads/|.*/channels/\d+/)?(\d{1,20})(?:/\d*)?")


def in_thread(address: str, thread: str) -> str:
    """Return a Discord webhook's address, changed to post in one thread or forum post."""
    if not (found := _THREAD.fullmatch(thread.strip())):
        raise Refusal(
            "bad-address", "That is not a thread’s link. In Discord, use the thread’s Copy Link."
        )
    return str(httpx.URL(address).copy_set_param("thread_id", found[1]))


def for_discord(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def request(address: str, text: str, link: str = "") -> httpx.Request:
    url = httpx.URL(address)
    if _DISCORD_PATH.match(url.path):  # or Discord would not say that it dropped a post
        url = url.copy_set_param("wait", "true")
    body = {
        "content": f"{for_discord(text)}\n<{link}>" if link else for_discord(text),
        "allowed_mentions": {"parse": []},
        "text": f"{escape(text, quote=False)}\n{link}".strip(),
        "mrkdwn": False,
    }
    return httpx.Request("POST", url, json=body)


def notice_request(address: str, notice: Notice) -> httpx.Request:
    return request(
        address, f"{notice.title}: {notice.text}"[: LENGTH - len(notice.link)], notice.link
    )


def pieces(text: str) -> Iterator[str]:
    """Split a text into posts, at a line's end or a space where there is one."""
    while text := text.strip():
        fits = text[: LENGTH + 1]
        end = next((at for at in map(fits.rfind, "\n ") if at > LENGTH // 2), LENGTH)
        end = end if len(text) > LENGTH else len(text)
        yield text[:end]
        text = text[end:]
