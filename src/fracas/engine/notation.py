"""Cutting a line into its parts: `WHO: VERB ARGUMENTS rolled FACES -- narration`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fracas.engine import limits, names
from fracas.engine.kinds import Invalid, Text
from fracas.engine.refusal import Refusal

_TOKEN = re.compile(
    r"""
      (?P<dash> -{2,} | [—―]+ | (?<!\S)[-–]+(?![0-9]) (?:(?<=–)|(?!\S)) | –(?!\S) )
    | (?P<mark> [,:，：] )
    | "(?P<escaped> (?:[^"\\]|\\.)* )" (?![^\s,:，：—–-])
    | ["“”„«](?P<curly> [^"“”»]* )["“”»] (?![^\s,:，：—–-])
    | ['‘’](?P<single> \S.{0,200}? )['’] (?=\s*(?:$|[,:—–]|--|(?:rolled|with|vs|for|against)\b))
    | (?P<data> [{\[] )
    | (?P<word> (?:(?!--|–(?!\S))[^\s,:，：—―])+ )
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_DATA = re.compile(r"""  "(?:[^"\\]|\\.)*"  |  [{}\[\]]  """, re.VERBOSE | re.DOTALL)
_KEYWORDS = "rolled|with|vs|versus|for|against|risking|nothing|none|all"
# After a single hyphen, these show that the move goes on: `roll Daring - 1 rolled 5 5`.
_MORE_OF_THE_MOVE = re.compile(
    rf"""
      \s* \d+ \s* (?: (?:\.\s*)?$ | [-+–—] | (?:{_KEYWORDS})\b )
    | (?:(?!--)[^—])*? \brolled \s+ \d[\d\s,+]* (?: (?:\.\s*)?$ | [-–—] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING_DICE = re.compile(r"\brolled\b(?P<faces>[\d\s,，+:\[\]]+)\.?\Z", re.IGNORECASE)
_PLAIN = re.compile(rf"(?!.*\b(?:{_KEYWORDS})\b)\w(?:[\w.’'/]| (?=\w)|-(?=\w))*", re.IGNORECASE)


class Token(NamedTuple):
    text: str
    source: str  # as typed, with the space before it
    keyword: str  # its folded form; empty in quotes, where it cannot be a keyword or a comma


Words = Sequence[Token]


class Line(NamedTuple):
    who: str | None
    words: Words  # the verb and its arguments
    faces: tuple[str, ...] | None  # None unless it says `rolled`
    narration: str


def read_line(text: str) -> Line:
    if len(text) > limits.LINE:
        raise Refusal("too-long", f"A move is at most {limits.LINE:,} characters long.")
    words, narration = _tokens(text)
    who = None
    colon = next((n for n, token in enumerate(words) if token.keyword == ":"), None)
    if colon is not None:
        who, words = joined(words[:colon]), words[colon + 1 :]
    words, faces = _split_rolled(words)
    try:
        return Line(who, words, faces, Text().read(narration))
    except Invalid as fault:
        raise Refusal("too-long", f"The narration is too long. {fault.message}") from None


def _tokens(text: str) -> tuple[list[Token], str]:
    tokens: list[Token] = []
    position = 0
    while found := _TOKEN.search(text, position):
        kind, end = found.lastgroup or "", found.end()
        if kind == "dash" and not _is_a_hyphen(found, tokens):
            return tokens, text[end:]
        if len(tokens) == limits.WORDS:
            raise Refusal(
                "too-long", f"A move is at most {limits.WORDS} words. Put the story after “--”."
            )
        content = found[kind]
        if kind == "data":
            end = _end_of_data(text, found.start())
            content = text[found.start() : end]
        elif kind == "escaped":
            content = re.sub(r'\\(["\\])', r"\1", content)
        keyword = names.fold(content) if kind in ("word", "mark", "dash") else ""
        tokens.append(Token(content, text[position:end], keyword))
        position = end
    if tokens and (bare := tokens[-1].keyword.removesuffix(".")):  # a phone's closing full stop
        tokens[-1] = tokens[-1]._replace(keyword=bare)
    return tokens, ""


def _is_a_hyphen(dash: re.Match[str], before: Words) -> bool:
    """One short dash may stand for `--`, but must not turn a modifier or dice into narration."""
    if dash[0] not in ("-", "–"):
        return False
    keywords = [token.keyword for token in before]
    verb = keywords[keywords.index(":") + 1 :][:1] if ":" in keywords else keywords[:1]
    return (
        verb != ["say"]
        and "rolled" not in keywords
        and bool(_MORE_OF_THE_MOVE.match(dash.string, dash.end()))
    )


def _end_of_data(text: str, start: int) -> int:
    depth = 0
    for found in _DATA.finditer(text, start):
        depth += (found[0] in ("{", "[")) - (found[0] in ("}", "]"))
        if depth == 0:
            return found.end()
    return len(text)


def _split_rolled(words: list[Token]) -> tuple[list[Token], tuple[str, ...] | None]:
    for index in range(len(words) - 1, 0, -1):
        if words[index].keyword == "rolled":
            faces = face_words(words[index + 1 :])
            # A name may hold the word too, as in Rolled Sleeves.
            if not faces or not faces[0][0].isalpha():
                return words[:index], faces
    return words, None


def closing_dice(narration: str) -> tuple[str, tuple[str, ...]]:
    """Narration without any `rolled 9 9` that ends it, and those faces."""
    found = _CLOSING_DICE.search(narration)
    if not found:
        return narration, ()
    story = narration[: found.start()].rstrip().rstrip(",;-–—").rstrip()
    return story, tuple(re.findall(r"\d+", names.normal("NFKC", found["faces"])))


def face_words(words: Words) -> tuple[str, ...]:
    text = names.normal("NFKC", " ".join(token.text for token in words))
    return tuple(re.findall(r"[^\s,+:\[\]]+", text.removesuffix(".")))


def joined(words: Words) -> str:
    """The words as one text: what a pair of quotes holds, or else just as typed."""
    if len(words) == 1:
        return words[0].text
    return "".join(token.source for token in words).strip()


def spell(text: str) -> str:
    """Write a name or a value so that a line reads it back whole."""
    if _PLAIN.fullmatch(text) and not text.endswith(("'", "’")):
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
