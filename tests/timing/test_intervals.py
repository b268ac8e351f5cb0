"""A timer whose call changes its interval."""

import pytest


@pytest.mark.parametrize("shorter", [lambda last: last * 0.9, lambda last: last - 0.3])
def test_an_interval_that_shrinks_away_raises_instead_of_hanging(engine, shorter):
    calls = []

    def speed_up():
        calls.append(engine.time)
        assert len(calls) < 1000
        timer.interval = shorter(timer.interval)

    timer = engine.every(1, speed_up)
    with pytest.raises(ValueError, match=r"at least 0\.001"):
        engine.step(110, dt=0.1)


def test_a_call_that_takes_the_interval_away_is_the_last(engine):
    calls = []

    def once():
        calls.append(engine.frame)
        timer.interval = None

    timer = engine.every(1, once)
    engine.step(3, dt=1)
    assert (calls, timer.running) == ([0], False)
