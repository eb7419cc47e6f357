"""Students who round every product, ratio, root and logarithm, whether or not it is a step."""

from collections import Counter
from decimal import Decimal

import drill
from drill.core.calculation import RIGHT
from drill.core.memo import Memo
from drill.core.precision import PLACES
from drill.core.values import apply
from drill.notation.numbers import Given
from drill.notation.rounding import rounded
from drill.solver import eigen
from drill.topics import FAMILIES


def calculator(places):
    """A kind of number whose every result is written down to these places."""

    class Hand(Decimal):
        pass

    def written(value):
        return value if value is NotImplemented else Hand(rounded(value, places, 3))

    def kept(value):
        return value if value is NotImplemented else Hand(value)

    operations = {written: "mul rmul truediv rtruediv pow", kept: "add radd sub rsub neg abs"}
    for finish, names in operations.items():
        for name in (f"__{name}__" for name in names.split()):
            exact = getattr(Decimal, name)
            setattr(Hand, name, lambda *args, exact=exact, finish=finish: finish(exact(*args)))
    Hand.applied = lambda x, function: written(getattr(Decimal, function)(x))
    return Hand


def answers_by_hand(problem):
    calculation = problem.calculation
    hand = calculator(max(3, *(part.places for part in problem.parts.values())))
    start = calculation.start | calculation.family.loaded(
        calculation.givens, lambda x: hand(Given(x))
    )
    values = calculation._run(start, RIGHT, None, Memo())
    return {
        id: part.printed(values[part.step] if part.index is None else values[part.step][part.index])
        for id, part in problem.parts.items()
    }


def test_over_99_percent_of_their_answers_are_correct(monkeypatch):
    jacobi = eigen._jacobi
    monkeypatch.setattr(eigen, "_jacobi", lambda m, digits: jacobi(apply(Decimal, m), digits))
    verdicts, inexact = Counter(), 0
    for family in (id for id in drill.families() if FAMILIES[id].precision is PLACES):
        for seed in range(8):
            problem = drill.generate(family, seed, level=2 + seed % 2)
            typed = answers_by_hand(problem)
            inexact += typed != problem.printed_answers
            verdicts.update(mark.verdict for mark in drill.check(problem, typed).values())
    assert inexact > 100
    assert verdicts["correct"] > 0.99 * verdicts.total()
