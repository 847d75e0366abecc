"""A post that Discord and Slack can both read, in which people's words stay words."""

import re
from collections.abc import Iterator
from html import escape

import httpx

from fracas.alerts.notices import Notice

LENGTH = 950  # characters, so that even with each one escaped a post fits Discord's 2,000
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@#]|(?<=:)/|^[ \t]*[-+]|(?<=\d)\.(?= )", re.MULTILINE)


def for_discord(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def request(address: str, text: str, link: str = "") -> httpx.Request:
    url = httpx.URL(address)
    if "discord" in url.host:  # or it would not say that it dropped a post
        url = url.copy_set_param("wait", "true")
    body = {
        "content": f"{for_discord(text)}\n<{link}>" if link else for_discord(text),
        "allowed_mentions": {"parse": []},
        "text": f"{escape(text, quote=False)}\n{link}".strip(),
        "mrkdwn": False,
    }
    return httpx.Request("POST", url, json=body)


def notifying(address: str, notice: Notice) -> httpx.Request:
    return request(
        address, f"{notice.title}: {notice.text}"[: LENGTH - len(notice.link)], notice.link
    )


def pieces(text: str) -> Iterator[str]:
    """Cut at a line's end or a space, where there is one."""
    while text := text.strip():
        fits = text[: LENGTH + 1]
        end = next((at for at in map(fits.rfind, "\n ") if at > LENGTH // 2), LENGTH)
        end = end if len(text) > LENGTH else len(text)
        yield text[:end]
        text = text[end:]
