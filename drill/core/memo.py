"""Results that the many reruns of one calculation share."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from drill.core.steps import Formula


class Memo:
    """Calls to pure functions, known by their arguments' identity, which is quick to compare."""

    def __init__(self, lender: "Memo | None" = None) -> None:
        # The arguments are kept with the result, so that nothing else can take their ids.
        self._calls: dict[tuple[object, ...], tuple[Any, object]] = lender._calls if lender else {}
        self._keeps = lender is None

    @cached_property
    def borrowed(self) -> "Memo":
        """One that adds nothing, since work on a student's answers would fill it for nothing."""
        return Memo(self)

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        if known := self._calls.get(key := (function, *map(id, arguments))):
            return known[0]
        result = function(*arguments)
        if self._keeps:
            self._calls[key] = result, arguments
        return result

    def work(self, name: str, formula: Formula, values: Mapping[str, Any]) -> Any:
        """As `call`, for the formula of the step with this name."""
        arguments = (*map(values.get, formula.inputs),)
        if known := self._calls.get(key := (formula.function, *map(id, arguments))):
            return known[0]
        result = formula.function(*arguments)
        if self._keeps:
            self._calls[key] = result, arguments
        return result
