"""The shapes of the API's requests and replies, for checking and for its OpenAPI description."""

from typing import Annotated, Any, TypeVar

from fastapi import Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fracas.engine import limits
from fracas.engine.log.entry import EntryKind

Model = TypeVar("Model", bound=BaseModel)


class LineIn(BaseModel):
    model_config = ConfigDict(extra="forbid")
    line: str = Field(
        max_length=limits.LINE, description="A move, in notation.", examples=["GM: say -- Dusk."]
    )


class MoveIn(LineIn):
    request_id: str | int | None = Field(
        None, description="Your id for this move. A repeat returns the first result."
    )
    prompt_id: str | None = Field(
        None,
        description="The prompt that this answers. If that has passed, the move is refused.",
    )


class PauseIn(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    paused: bool


class Alerts(BaseModel):
    model_config = ConfigDict(extra="forbid")
    webhook: str | None = Field(
        description="Where to post when this seat is awaited; null to stop."
    )


class Made(BaseModel):
    id: str
    seats: dict[str, str] = Field(description="A token for `GM` and for each player character.")
    warnings: list[str] = Field(description="What may not have been read as it was meant.")


class TableState(BaseModel):
    """The state of play. Each game adds keys of its own."""

    model_config = ConfigDict(extra="allow")
    game: str
    title: str
    seq: int = Field(description="The last entry of the log.")
    paused: bool
    characters: dict[str, dict[str, Any]]
    waiting: dict[str, str] = Field(description="Who must choose, and what.")
    prompt_ids: dict[str, str] = Field(description="The prompt's id for each who must choose.")
    out: list[str]


class LogEntry(BaseModel):
    seq: int
    kind: EntryKind
    at: int | None = Field(description="Unix time.")
    seat: str | None = Field(description="Who sent it.")
    who: str | None = Field(description="Who moved.")
    line: str
    narration: str
    dice: list[int]
    typed: bool = Field(description="The dice were real ones.")
    story: list[str]
    undone: bool


class LogPage(BaseModel):
    entries: list[LogEntry]
    seq: int = Field(description="The last entry of the whole log.")


class OfferOut(BaseModel):
    label: str
    usage: str
    lines: list[str] = Field(description="Legal moves; the first 200 if there are more.")


class PromptOut(BaseModel):
    id: str
    who: str
    awaited: str | None
    text: str
    offers: list[OfferOut]


class PromptsOut(BaseModel):
    prompts: list[PromptOut]


class NoteOut(BaseModel):
    text: str
    warning: bool
    grave: bool = Field(description="The move can kill, put someone out, or give up a conflict.")


class DiceOut(BaseModel):
    count: int
    sides: int
    why: str


class Error(BaseModel):
    model_config = ConfigDict(extra="allow")
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="A sentence, for people.")
    rule: str | None = None


class PreviewOut(BaseModel):
    notes: list[NoteOut] = []
    needs: DiceOut | None = Field(None, description="The next dice that the move would roll.")
    refusal: Error | None = Field(None, description="Why the move would be refused, if it would.")


class HintOut(BaseModel):
    best: str = Field(description="A move's line.")
    value: float | None = Field(description="Its side's chance; null outside a conflict.")
    exact: bool
    why: str
    caveats: list[str] = Field(description="What the chance assumes, and how far out it may be.")
    sentences: list[str] = Field(description="All of that, in words for a player.")


class PictureOut(BaseModel):
    id: str
    size: int = Field(description="In bytes.")
    of: str = Field(description="What it was first put on.")
    by: str
    in_use: bool = Field(description="If not, the move `erase ID` frees its room.")


class PictureRoom(BaseModel):
    pictures: list[PictureOut]
    used: int = Field(description="In bytes.")
    limit: int


class Failure(BaseModel):
    error: Error


After = Annotated[int, Query(ge=-1, description="Give entries after this one.")]

FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "Refused. Nothing has changed."},
    503: {"model": Failure, "description": "The database is not to be had."},
}


async def read_body(request: Request, model: type[Model]) -> Model:
    """Read a request's body as JSON, whatever its content type."""
    try:
        return model.model_validate_json(await request.body())
    except ValidationError as fault:
        raise RequestValidationError(fault.errors()) from None
