"""What each action does to a value, alone and with others."""

import pytest

import bee_web as bee
from bee_web import (
    Delay,
    FadeIn,
    FadeOut,
    FadeTo,
    MoveBy,
    MoveTo,
    RotateBy,
    RotateTo,
    ScaleBy,
    ScaleTo,
    Sequence,
    Spawn,
    Tween,
)


@pytest.mark.parametrize(
    ("action", "name", "half", "end"),
    [
        (MoveTo(1, x=30, y=0.1), "position", (20, 10.05), (30, 0.1)),
        (MoveTo(1, y=0), "position", (10, 10), (10, 0)),
        (MoveBy(1, x=0.3, y=-4), "position", (10.15, 18), (10 + 0.3, 16)),
        (ScaleTo(1, scale=0.3), "scale", (1.15, 1.15), (0.3, 0.3)),
        (ScaleTo(1, scale=(4, 0)), "scale", (3, 1), (4, 0)),
        (ScaleBy(1, scale=0.1), "scale", (1.1, 1.1), (0.2, 0.2)),
        (RotateTo(1, degrees=10), "rotation", 360, 10),
        (RotateTo(1, degrees=-50), "rotation", 330, -50),
        (RotateBy(1, degrees=720), "rotation", 710, 1070),
        (FadeIn(1), "alpha", 0.75, 1),
        (FadeOut(1), "alpha", 0.25, 0),
        (FadeTo(1, alpha=0.1), "alpha", 0.3, 0.1),
        (Tween(1, width=64, x=0), "width", 48, 64),
        (Tween(1, position=(0, 0)), "position", (5, 10), (0, 0)),
        (Tween(1, scale=4), "scale", (3, 3), (4, 4)),
        (Tween(1, anchor=(1, 0.5)), "anchor", (0.5, 0.25), (1, 0.5)),
        (Tween(1, score=100), "score", 50, 100),
    ],
)
def test_each_action_passes_its_middle_and_ends_exactly(actor, action, name, half, end):
    actor.scale, actor.rotation, actor.alpha, actor.score = 2, 350, 0.5, 0
    handle = actor.run_action(action)
    actor.play(0.5, 30)
    assert getattr(actor, name) == pytest.approx(half)
    actor.play(0.5, 30)
    assert getattr(actor, name) == end
    assert not handle.running
    assert handle.result is True


def test_colours_are_mixed(actor):
    actor.run_action(Tween(1, color="red"))
    actor.play(0.5)
    assert actor.color == "#ff8080ff"
    actor.play(0.5)
    assert actor.color == "red"


def test_a_tint_comes_from_and_goes_to_none():
    sprite = bee.Sprite("hero.png")
    sprite.run_action(Sequence(Tween(1, tint=(255, 0, 0)), Tween(1, tint=None)))
    sprite.tick(1.5)
    assert sprite.tint == "#ff8080ff"
    sprite.tick(0.5)
    assert sprite.tint is None


@pytest.mark.cpython_only
def test_colour_names_agree_with_pillow():
    from PIL import ImageColor

    from bee_web.render.color_channels import channels

    for name in [*ImageColor.colormap, "#f80", "#F808", "#10203040"]:
        assert channels(name, "color") == ImageColor.getcolor(name, "RGBA")


def test_an_overshoot_does_not_make_a_size_negative(actor):
    actor.run_action(Tween(1, width=0, ease="back_out"))
    actor.play(0.6)
    assert actor.width == 0


def test_one_action_runs_on_many_entities_from_their_own_start(engine):
    action = Sequence(MoveBy(1, x=10), MoveTo(1, x=0))
    early, late = engine.add(bee.Entity(0)), engine.add(bee.Entity(100))
    early.run_action(action)
    engine.step(dt=1)
    late.run_action(action)
    engine.step(dt=0.5)
    assert (early.x, late.x) == (5, 105)


def test_start_values_are_read_when_each_part_starts(actor):
    actor.run_action(Sequence(Delay(1), MoveTo(1, x=0)))
    actor.play(0.5)
    actor.x = 100
    actor.play(1)
    assert actor.x == 50


def test_by_actions_add_to_velocity_writes_and_each_other(actor):
    actor.vx = 7
    actor.run_action(Spawn(MoveBy(1, x=100), RotateBy(1, degrees=30), ScaleBy(1, scale=2)))
    actor.run_action(Spawn(MoveBy(1, x=20), RotateBy(1, degrees=5), ScaleBy(1, scale=3)))
    actor.play(0.5, 7)
    actor.x += 1000
    actor.play(0.5, 7)
    assert (actor.x, actor.rotation, actor.scale_x) == pytest.approx((1137, 35, 6))


@pytest.mark.parametrize("frames", [1, 7, 144])
def test_by_actions_add_to_a_to_action(actor, frames):
    actor.run_action(Spawn(MoveBy(0.6, x=6), ScaleBy(0.3, scale=2), RotateBy(1, degrees=10)))
    actor.run_action(Spawn(MoveTo(0.8, x=100), ScaleTo(0.8, scale=3), RotateTo(0.5, degrees=90)))
    actor.play(1, frames)
    assert (actor.x, actor.scale_y, actor.rotation) == pytest.approx((106, 6, 100))


def test_the_newer_to_action_takes_over_only_what_it_sets(actor):
    done = []
    actor.run_action(MoveTo(2, x=110, y=120, on_complete=lambda: done.append(1)))
    actor.play(0.5)
    actor.run_action(MoveTo(0.5, x=0))
    actor.play(1.5, 9)
    assert (actor.position, done) == ((0, 120), [1])


def test_a_subclass_that_overrides_x_is_moved_through_it(engine):
    class Snapped(bee.Entity):
        @bee.Entity.x.setter
        def x(self, value):
            bee.Entity.x.fset(self, round(value))

    entity = engine.add(Snapped())
    entity.run_action(Sequence(MoveTo(1, x=10), MoveBy(1, x=10)))
    engine.step(dt=0.33)
    assert entity.x == 3
    engine.step(dt=1)
    assert entity.x == 13
