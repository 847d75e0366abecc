"""The one way in which a game says no."""


class Refusal(Exception):
    """A move that may not be made. Nothing has changed.

    `code` is stable, for programs. `message` is a sentence for the player.
    `rule` names the rule, such as `IH-10`, where one applies.
    """

    def __init__(self, code: str, message: str, rule: str | None = None) -> None:
        super().__init__(code, message, rule)
        self.code = code
        self.message = message
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})" if self.rule else self.message

    def as_json(self) -> dict[str, object]:
        return {"code": self.code, "message": self.message, "rule": self.rule}
