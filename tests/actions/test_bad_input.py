"""Mistakes in making or running an action, and what each is told."""

import math

import pytest

import bee_web as bee
from bee_web import (
    CallFunc,
    Delay,
    FadeTo,
    Loop,
    MoveBy,
    MoveTo,
    RotateBy,
    ScaleTo,
    Sequence,
    Tween,
)


def nested(depth):
    return Delay(1) if depth == 0 else Sequence(nested(depth - 1))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: MoveTo(-1, x=0), "duration cannot be negative"),
        (lambda: MoveTo(1), "needs x="),
        (lambda: MoveTo(1, x=math.nan), "x must be a finite"),
        (lambda: MoveTo(1, x=0, on_compete=print), "Did you mean 'on_complete'"),
        (lambda: MoveTo(1, x=0, easing="linear"), "keyword 'easing'.*ease"),
        (lambda: RotateBy(1, degres=5), "Did you mean 'degrees'"),
        (lambda: ScaleTo(1), "needs scale="),
        (lambda: FadeTo(1, alpha=255), "from 0 to 1"),
        (lambda: Delay(1, on_complete=3), "on_complete needs a function"),
        (lambda: Delay(1, tag=3), "tag must be a string"),
        (lambda: CallFunc(None), "without \\(\\)"),
        (lambda: Sequence([Delay(1)]), r"Sequence\(\*actions\)"),
        (lambda: Sequence(print), "CallFunc"),
        (lambda: Loop(Delay(1), -1), "None for ever"),
        (lambda: Loop(Loop(Delay(0), 1000), 1000), "steps a second"),
        (lambda: nested(70), "nested at most 64"),
        (lambda: Tween(1), "needs an attribute"),
        (lambda: Tween(1, widht=3), "Did you mean 'width'"),
        (lambda: Tween(1, width="wide"), "width must be a number"),
        (lambda: Tween(1, visible=False), "Cannot tween visible"),
        (lambda: Tween(1, anchor=(1, 2, 3)), "Cannot tween anchor"),
        (lambda: Tween(1, color="oklch(0.5 0.1 20)"), "use a name"),
        (lambda: MoveTo, "needs an action"),
    ],
)
def test_bad_input_is_named_and_leaves_other_actions_running(make, message):
    entity = bee.Rectangle()
    entity.run_action(MoveTo(1, x=10))
    with pytest.raises((TypeError, ValueError, AttributeError), match=message):
        entity.run_action(make())
    entity.tick(1)
    assert entity.x == 10


def test_piling_up_actions_is_refused():
    entity = bee.Entity()
    for _ in range(1000):
        entity.run_action(MoveBy(1, x=1, y=1))
    with pytest.raises(bee.UsageError, match="give it a tag"):
        entity.run_action(MoveBy(1, x=1))


def test_a_value_without_its_keyword_is_told_the_keyword():
    with pytest.raises(TypeError, match=r"MoveTo\(1, x=\.\.\., y="):
        bee.MoveTo(1, 100, 200)

    class Hop(bee.MoveBy):
        def __init__(self, duration, height):
            super().__init__(duration, y=-height)

    assert Hop(2, 40).duration == 2
