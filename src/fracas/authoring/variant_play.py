"""A variant's kind of play: its base's, which also keeps account of the variant's rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from fracas.authoring.fields import within_bounds
from fracas.authoring.offering import check_offered
from fracas.engine.model.events import Changed, Event, StateChanged, Told
from fracas.engine.model.game import Game
from fracas.engine.model.game import Play as EnginePlay
from fracas.engine.model.ids import Id
from fracas.engine.model.verbs import Verb

_WORDED = (Changed, StateChanged, Told)  # the events that hold a designer's own sentence


def play_class(
    base: Game[Any], all_hooks: Mapping[str, Any], verb_rules: Mapping[Verb, str]
) -> Any:
    class Play(*_bases(base)):  # type: ignore[misc]
        hooks = all_hooks
        _verb_rules = getattr(base.play, "_verb_rules", {}) | dict(verb_rules)

    return Play


def _bases(base: Game[Any]) -> tuple[type, ...]:
    return (base.play,) if base.base else (_Accounting, base.play)


class _Accounting(EnginePlay[Any]):
    _verb_rules: Mapping[Verb, str]
    _postponed: tuple[Event, ...] = ()

    def do(self, verb: Verb, who: Id, /, *values: Any, **arguments: Any) -> None:
        decide = self.game.replaced.get(verb, verb.decide)
        if not (rule := self._verb_rules.get(verb)):
            return decide(self, who, *values, **arguments)
        mark = self.mark()
        check_offered(verb, self.state, who, arguments)
        decide(self, who, *values, **arguments)
        self.credit(rule, mark, has_changed=True)

    def set(self, told: str = "", /, **values: Any) -> None:
        super().set(told, **within_bounds(self.state, values, self.game.changes.state_fields))

    def emit(self, event: Event) -> None:
        super().emit(event)
        if self._postponed and not self.running_hooks:
            self._tell_postponed()

    def _postpone_words(self, since: int) -> None:
        """Keep what a hook has said for after the game's next event, which is its cause.

        The hook's changes stay where they are. If it has set off events of the game's own, which
        are told where they happen, so do its words.
        """
        steps = list(self.steps)[since:]
        if any(type(event) not in _WORDED and event.tell(state) for state, event in steps):
            return
        del self.events[since:], self.states[since:]
        for state, event in steps:
            if type(event) in _WORDED and event.tell(state):
                self._postponed += (event,)
            if isinstance(event, Changed | StateChanged):
                event = replace(event, told="")
            if not isinstance(event, Told):
                self.events.append(event)
                self.states.append(state)
        self.effects = tuple(place for place in self.effects if place < len(self.events))

    def _tell_postponed(self) -> None:
        """Each keeps its kind of event, and so its audience, but now changes nothing."""
        events, self._postponed = self._postponed, ()
        for event in events:
            if isinstance(event, Changed):
                event = replace(event, sheet=self.state.characters[event.sheet.id])
            elif isinstance(event, StateChanged):
                event = replace(event, values={n: getattr(self.state, n) for n in event.values})
            self.effects += (len(self.events),)
            self.emit(event)


def with_last_words(settle: Callable[[Any], None]) -> Callable[[Any], None]:
    """Settle a move, and then tell whatever was postponed for an event that never came."""

    def settled(play: Any) -> None:
        settle(play)
        play._tell_postponed()

    return settled
