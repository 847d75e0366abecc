"""Cutting a line into its parts: `WHO: VERB ARGUMENTS rolled FACES -- narration`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fracas.engine import limits
from fracas.engine.model.refusal import Refusal
from fracas.engine.notation import names
from fracas.engine.sheets.kinds import Invalid, Text

_TOKEN = re.compile(
    r"""
      (?P<dash> -{2,} | [—―]+ | (?<!\S)[-–]+(?![0-9]) (?:(?<=–)|(?!\S)) | –(?!\S) )
    | (?P<mark> [,:，：] )
    | "(?P<escaped> (?:[^"\\]|\\.)* )" (?![^\s,:，：—–-])
    | (?P<open>["“”„«])(?P<curly> (?:(?!(?P=open))[^"“”»])* )["“”»] (?![^\s,:，：—–-])
    | ['‘’](?P<single> \S.{0,200}? )['’] (?=\s*(?:$|[,:—–]|--|(?:rolled|with|vs|for|against)\b))
    | (?P<data> [{\[] )
    | (?P<word> (?:(?!--|–(?!\S))[^\s,:，：—―])+ )
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_DATA = re.compile(r"""  (?<!\\)"(?:[^"\\]|\\.)*"  |  [{}\[\]]  """, re.VERBOSE | re.DOTALL)
_KEYWORDS = "rolled|with|vs|versus|for|against|risking|nothing|none|all|privately"
# After a single hyphen, these show that the move goes on: `roll Daring - 1 rolled 5 5`.
_MORE_OF_THE_MOVE = re.compile(
    rf"""
      \s* \d+ \s* (?: (?:\.\s*)?$ | [-+–—] | (?:{_KEYWORDS})\b )
    | (?:(?!--)[^—])*? \b(?P<dice>rolled) \s+ \d[\d\s,+]* (?: (?:\.\s*)?$ | [-–—] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MORE_OF_A_THROW = re.compile(r"\s*(?:\d|d ?[\d%]|df\b)", re.IGNORECASE)  # `d20 - d4`
_CLOSING_DICE = re.compile(
    r"(?P<open>[(\[（])?\brolled\b(?P<faces>(?:[\d\s,，+&:\[\]]|and)++)"
    r"(?(open)[)）]?)\.?(?P<after>\W*+)\Z",
    re.IGNORECASE,
)
_SPACED_HYPHEN = re.compile(r"(?<=\s)[-–](?=\s++\D)")
_TIGHT_DASH = re.compile(r"(?<=[^\s–])–(?=[^\s\d–])")
_FACE_AND_DASH = re.compile(r"([\d+]+)–(?=[^\s\d–])")
_DICE_FIRST = re.compile(r"\s*rolled[\d\s,+]*(?:--|—)", re.IGNORECASE)
# A page that is pasted with no dash before it must keep the line that opens its front matter.
_FRONT_MATTER = re.compile(r"---\s*[^\s:]+:.*?\s---(?!\S)", re.DOTALL)
_DOUBTFUL = 4_000  # how far into a line a doubtful dash is tried, since each try reads it again
_PAGE_VERBS = ("note", "open", "edit")  # what follows their dash is a whole page
AND = ("and", "&")
_PLAIN = re.compile(rf"(?!.*\b(?:{_KEYWORDS})\b)\w(?:[\w.’'/]| (?=\w)|-(?=\w))*", re.IGNORECASE)


class Token(NamedTuple):
    text: str
    source: str  # as typed, with the space before it
    keyword: str  # its folded form; empty in quotes, where it cannot be a keyword or a comma
    end: int = 0  # its place in the line


Words = Sequence[Token]


class Line(NamedTuple):
    who: str | None
    words: Words  # the verb and its arguments
    faces: tuple[str, ...] | None  # None unless it says `rolled`
    narration: str
    dash: str = ""  # the one that began the narration


def read_line(
    text: str,
    *,
    prose: bool = False,
    is_mover: Callable[[str], bool] = lambda name: True,
    is_speech: Callable[[str], bool] = lambda verb: verb == "say",
) -> Line:
    """Split a line into its parts. With `prose`, short dashes and `rolled` are just words."""
    if len(text) > limits.LINE:
        raise Refusal("too-long", f"A move is at most {limits.LINE:,} characters long.")
    who, words, narration, dash = _cut(text, prose, is_mover, is_speech)
    words, faces = (words, None) if prose else _split_rolled(words)
    most = limits.PAGE if words and words[0].keyword in _PAGE_VERBS else limits.TEXT
    return Line(who, words, faces, read_narration(narration, most), dash)


def read_narration(typed: str, most: int = limits.TEXT) -> str:
    try:
        return Text(most).read(typed)
    except Invalid as fault:
        raise Refusal("too-long", f"The narration is too long. {fault.message}") from None


def _cut(
    text: str, prose: bool, is_mover: Callable[[str], bool], is_speech: Callable[[str], bool]
) -> tuple[str | None, list[Token], str, str]:
    """Return who moves, the words of the move, its narration, and the dash before that."""
    who, words = None, list[Token]()
    position = hyphens_until = 0
    rolled = False
    while found := _TOKEN.search(text, position):
        if rolled and not prose and (face := _FACE_AND_DASH.match(text, found.start())):
            words.append(Token(face[1], text[position : face.end(1)], face[1]))
            return who, words, text[face.end() :], "–"
        if found.lastgroup == "dash":
            if _FRONT_MATTER.match(text, found.start()):
                return who, words, text[found.start() :], ""
            if found[0] not in ("-", "–"):
                return who, words, text[found.end() :], found[0]
            # One short dash may stand for `--`, but must not hide a modifier or dice.
            is_throw = bool(words) and words[0].keyword == "throw" and not rolled
            is_minus = is_throw and _MORE_OF_A_THROW.match(text, found.end())
            if not (prose or is_minus) and found.start() >= hyphens_until:
                more = None if rolled else _MORE_OF_THE_MOVE.match(text, found.end())
                if not more:
                    return who, words, text[found.end() :], found[0]
                hyphens_until = more.start("dice")
        token = _token(found, position)
        position += len(token.source)
        if token.keyword == ":" and who is None:
            who, words = joined(words), []
            continue
        words.append(token)
        rolled = rolled or token.keyword == "rolled"
        if len(words) == 1 and is_speech(token.keyword) and not _DICE_FIRST.match(text, position):
            name, *after = re.split("[:：]", text, maxsplit=1)
            if who is not None or not (after and is_mover(name)):
                return who, words, *_speech(text[position:])
    if words and (bare := words[-1].keyword.removesuffix(".")):  # a phone's closing full stop
        words[-1] = words[-1]._replace(keyword=bare)
    return who, words, "", ""


def _token(found: re.Match[str], start: int) -> Token:
    text, kind, end = found.string, found.lastgroup or "", found.end()
    content = found[kind]
    if kind == "data":
        end = _end_of_data(text, found.start())
        content = text[found.start() : end]
    elif kind == "escaped":
        content = re.sub(r'\\(["\\])', r"\1", content)
    keyword = names.fold(content) if kind in ("word", "mark", "dash") else ""
    return Token(content, text[start:end], keyword, end)


def _speech(text: str) -> tuple[str, str]:
    """Return the narration after `say`, and the dash before it, if there is one."""
    first = _TOKEN.search(text)
    if first and first.lastgroup in ("dash", "mark"):
        return text[first.end() :], first[0]
    return text, ""


def tight_dashes(text: str) -> Iterator[tuple[str, str]]:
    """Yield the letters round each unspaced en dash, and the line with a long dash there."""
    for found in _TIGHT_DASH.finditer(text, 0, _DOUBTFUL):
        yield (
            text[found.start() - 1 : found.end() + 1],
            f"{text[: found.start()]}—{text[found.end() :]}",
        )


def spaced_hyphens(text: str) -> Iterator[str]:
    """Yield the line once for each short dash that is no minus, with a long dash there."""
    for found in _SPACED_HYPHEN.finditer(text, 0, _DOUBTFUL):
        yield f"{text[: found.start()]}—{text[found.end() :]}"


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
            first = face_words(words[index + 1 : index + 4])
            # A name may hold the word too, as in Rolled Sleeves.
            if not first or not first[0][0].isalpha():
                return words[:index], face_words(words[index + 1 :])
    return words, None


def closing_dice(narration: str) -> tuple[str, tuple[str, ...]]:
    """Return narration without any `rolled 9 9` that ends it, and those faces."""
    found = _CLOSING_DICE.search(narration)
    if not found:
        return narration, ()
    story = narration[: found.start()].rstrip().rstrip(",;-–—").rstrip()
    after = found["after"]  # a closing mark stays by its word, and an emoji stands apart
    story = f"{story}{'' if after[:1].isascii() else ' '}{after}".strip()
    return story, tuple(re.findall(r"\d+", names.normal("NFKC", found["faces"])))


def face_words(words: Words) -> tuple[str, ...]:
    typed = (word.text for place, word in enumerate(words) if not place or word.keyword not in AND)
    text = names.normal("NFKC", " ".join(typed))
    return tuple(re.findall(r"[^\s,+:\[\]]+", text.removesuffix(".")))


def joined(words: Words) -> str:
    """Return the words as one text: what a pair of quotes holds, or else just as typed."""
    if len(words) == 1:
        return words[0].text
    return "".join(token.source for token in words).strip()


def spell(text: str) -> str:
    """Write a name or a value so that a line reads it back whole."""
    if _PLAIN.fullmatch(text) and not text.endswith(("'", "’")):
        return text
    return in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
