"""Moments: the named steps of a game's rules, where a variant's hooks have their say."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, NamedTuple

from fracas.engine.model.refusal import Refusal
from fracas.engine.model.state import State
from fracas.engine.model.value import suggestion
from fracas.engine.text import listed


class Hook(NamedTuple):
    moment: str
    act: Callable[[Any, Any], object]  # given the play, and the moment's facts and figures
    rule: str = ""  # its name in reports; bookkeeping has none


@dataclass(frozen=True, eq=False)
class Moment:
    """A step at which hooks run. They may read its `facts` and change its `figures`."""

    name: str
    help: str
    cites: str | None = None
    facts: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, str] = field(default_factory=dict)
    signed: tuple[str, ...] = ()  # figures that may go below zero
    # The words that a fact or a figure may be, or a function of the options that gives them.
    words: Mapping[str, Sequence[str] | Callable[[Any], Sequence[str]]] = field(
        default_factory=dict
    )
    open_ended: tuple[str, ...] = ()  # those of them to which a table may add
    told_first: bool = False  # its step is told before a hook that changes no figure

    def __call__(self, at: Any, /, **values: Any) -> Any:
        """Run this moment's hooks, and return its facts and figures as they leave them.

        Given a state in place of a play, the hooks run on a trial, and their events are dropped.
        """
        if self.name not in at.hooks:
            return SimpleNamespace(**values)
        if values.keys() != (declared := self.facts.keys() | self.figures.keys()):
            raise TypeError(f"the moment “{self.name}” takes {_named(sorted(declared))}")
        reached = _Reached(self, values)
        if isinstance(at, State):
            with suppress(Refusal):
                self._run(at.trial(), reached)
        else:
            self._run(at, reached)
        return reached

    def _run(self, play: Any, reached: "_Reached") -> None:
        for hook in play.hooks[self.name]:
            # A hook that gives Pain whenever Pain is taken must not set itself off.
            if hook in (outer := play.running_hooks):
                continue
            before, mark = dict(vars(reached)), play.mark()
            play.running_hooks = (*outer, hook)
            try:
                returned = hook.act(play, reached)
            finally:
                play.running_hooks = outer
            if returned is not None:
                advice = f"Assign to {_named(self.figures, 'or')}" if self.figures else "Emit it"
                raise TypeError(f"“{hook.rule}” returns a value, which is not used. {advice}.")
            if changed := {name: now for name, now in vars(reached).items() if now != before[name]}:
                play.figures += ((hook.rule, changed),)
            if hook.rule:
                play.credit(hook.rule, mark, bool(changed))
            if self.told_first and not (changed or outer):
                play._postpone_words(mark[0])


class _Reached:
    """The object that a hook is given. It rejects unknown names and values of a wrong type."""

    __slots__ = ("__dict__", "_moment")
    _moment: Moment

    def __init__(self, moment: Moment, values: Mapping[str, Any]) -> None:
        object.__setattr__(self, "_moment", moment)
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        has = _named(vars(self)) if vars(self) else "nothing"
        lacks = f"the moment “{self._moment.name}” has no “{name}”.{suggestion(name, vars(self))}"
        raise AttributeError(f"{lacks} It has {has}")

    def __setattr__(self, name: str, value: Any) -> None:
        moment = self._moment
        if name not in moment.figures:
            may = _named(moment.figures, "or") if moment.figures else "nothing"
            raise AttributeError(f"a hook on “{moment.name}” may change {may}, and not “{name}”")
        was = vars(self)[name]
        value = tuple(value) if isinstance(value, list) else value
        kind = next((each for each in (bool, int, str, tuple) if isinstance(was, each)), object)
        if not isinstance(value, kind):
            raise TypeError(f"“{name}” must stay {kind.__name__}, and cannot be {value!r}")
        if kind is int and isinstance(value, int) and name not in moment.signed:
            value = max(value, 0)
        vars(self)[name] = value


def _named(names: Any, last: str = "and") -> str:
    return listed((f"“{name}”" for name in names), last)
