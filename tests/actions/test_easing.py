import math

import pytest

import bee_web as bee

# The published equations of Robert Penner's "in" easings.
IN = {
    "quad": lambda t: t**2,
    "cubic": lambda t: t**3,
    "quart": lambda t: t**4,
    "quint": lambda t: t**5,
    "sine": lambda t: 1 - math.cos(t * math.pi / 2),
    "expo": lambda t: 2 ** (10 * t - 10),
    "circ": lambda t: 1 - math.sqrt(1 - t**2),
    "back": lambda t: 2.70158 * t**3 - 1.70158 * t**2,
    "elastic": lambda t: -(2 ** (10 * t - 10)) * math.sin((t * 10 - 10.75) * 2 * math.pi / 3),
    "bounce": lambda t: 1 - bounce_out(1 - t),
}
WIDER = {
    "back": lambda t: t**2 * (3.5949095 * t - 2.5949095),
    "elastic": lambda t: -(2 ** (10 * t - 10)) * math.sin((t * 10 - 11.125) * 2 * math.pi / 4.5),
}


def bounce_out(t):
    arcs = [(1, 0, 0), (2, 1.5, 0.75), (2.5, 2.25, 0.9375), (3, 2.625, 0.984375)]
    _, middle, height = next(arc for arc in arcs if t < arc[0] / 2.75)
    return 7.5625 * (t - middle / 2.75) ** 2 + height


@pytest.mark.parametrize("family", IN)
def test_each_family_follows_its_equations(family):
    ease_in, half = IN[family], WIDER.get(family, IN[family])
    for t in [step / 41 for step in range(1, 41)]:
        both = half(2 * t) / 2 if t < 0.5 else 1 - half(2 - 2 * t) / 2
        found = [bee.EASINGS[f"{family}_{end}"](t) for end in ("in", "out", "in_out")]
        assert found == pytest.approx([ease_in(t), 1 - ease_in(1 - t), both])


def test_every_easing_goes_from_0_to_1():
    assert len(bee.EASINGS) == 31
    for ease in bee.EASINGS.values():
        assert (ease(0.0), ease(1.0)) == pytest.approx((0, 1))


@pytest.mark.parametrize(("ease", "x"), [("Quad_In", 25), (lambda t: 3 * t, 150)])
def test_an_action_takes_a_name_or_a_function_and_still_ends_exactly(ease, x):
    entity = bee.Entity()
    entity.run_action(bee.MoveTo(1, x=100, ease=ease))
    entity.tick(0.5)
    assert entity.x == x
    entity.tick(0.5)
    assert entity.x == 100


@pytest.mark.parametrize(
    ("written", "meant"),
    [("easeOutBack", "back_out"), ("Sine.easeInOut", "sine_in_out"), ("bonce_out", "bounce_out")],
)
def test_an_unknown_easing_suggests_the_nearest(written, meant):
    with pytest.raises(ValueError, match=f"Did you mean '{meant}'"):
        bee.MoveTo(1, x=0, ease=written)


def test_an_easing_that_gives_no_number_is_reported(engine):
    entity = engine.add(bee.Entity())
    entity.run_action(bee.MoveTo(1, x=9, ease=lambda t: math.nan))
    with pytest.raises(ValueError, match="easing's result"):
        engine.step()
    assert entity.x == 0
