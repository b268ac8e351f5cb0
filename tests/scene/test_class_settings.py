"""Properties and hooks that come from mixins, decorators and dataclass fields."""

from dataclasses import InitVar, dataclass, field

import pytest

import bee_web as bee


class Falling:
    gravity = 900
    tags = "foe"


class Heavy(Falling):
    gravity = 1800


@pytest.mark.parametrize(("mixin", "gravity"), [(Falling, 900), (Heavy, 1800)])
def test_a_mixin_gives_class_attributes(engine, mixin, gravity):
    class Rock(mixin, bee.Entity):
        pass

    rock, still = engine.add(Rock()), engine.add(Rock(gravity=0))
    engine.step(dt=0.5)
    assert (rock.vy, still.vy, engine.find_all(tag="foe")) == (gravity / 2, 0, [rock, still])


def test_a_decorator_gives_class_attributes(engine):
    class Base(bee.Entity):
        pass

    class Ball(Base):
        pass

    Base.vx, Ball.vy = 10, 20
    ball = engine.add(Ball())
    engine.step(dt=1)
    assert ball.position == (10, 20)


def test_a_read_only_property_may_replace_a_class_attribute():
    class Named(bee.Entity):
        name = "foe"

    class Numbered(Named):
        @property
        def name(self):
            return "foe 1"

    assert Numbered().name == "foe 1"


@pytest.mark.parametrize("base", [bee.Entity, bee.Scene])
def test_an_async_hook_of_a_mixin_is_started(engine, base):
    class Greeting:
        async def on_enter(self):
            await bee.wait(0.5)
            self.said = ["hello"]

    class Plain(Greeting, base):
        pass

    class Wordy(Greeting, base):
        async def on_enter(self):
            await super().on_enter()
            self.said.append("again")

    class Both(Plain, Wordy):
        pass

    for kind, said in ((Plain, ["hello"]), (Both, ["hello", "again"])):
        made = kind()
        (engine.add if base is bee.Entity else engine.scenes.switch)(made)
        engine.step(40)
        assert made.said == said


def test_a_mixin_is_checked_like_the_class():
    class Forgetful:
        def update(self):
            pass

    class Clashing:
        def hurt(self):
            self._active = False

    with pytest.raises(TypeError, match=r"Forgetful\.update has the wrong parameters"):
        type("Bat", (Forgetful, bee.Entity), {})
    with pytest.raises(bee.UsageError, match="Clashing sets '_active'"):
        type("Bat", (Clashing, bee.Entity), {})


def test_a_property_may_be_a_field_with_no_default_or_with_options(engine):
    @dataclass
    class Foe(bee.Entity):
        x: float
        name: str
        health: int
        tags: set = field(default_factory=lambda: {"foe"})
        vx: float = field(default=3, repr=False)

    foe, fast = engine.add(Foe(5, "orc", 2)), engine.add(Foe(0, "bat", 1, vx=9))
    engine.step(dt=1)
    assert (foe.world_x, fast.world_x, engine.find(name="orc", tag="foe")) == (8, 9, foe)
    with pytest.raises(TypeError, match="missing 3 required"):
        Foe()


def test_an_annotation_alone_leaves_a_property_as_it_is():
    class Typed(bee.Entity):
        x: float

    assert Typed.x is bee.Entity.x
    assert Typed(4).world_x == 4
    assert "x" not in vars(Typed)


def test_a_property_reaches_the_base_class_as_an_init_var():
    @dataclass
    class Early(bee.Entity):
        x: float

        def __post_init__(self):
            super().__init__(self.x)

    @dataclass
    class Passed(bee.Entity):
        x: InitVar[float]

        def __post_init__(self, x):
            super().__init__(x)

    with pytest.raises(bee.UsageError, match="InitVar"):
        Early(5)
    assert Passed(5).world_x == 5


@pytest.mark.parametrize("base", [bee.Entity, bee.Scene])
def test_a_dataclass_with_slots_is_refused_by_name(base):
    with pytest.raises(bee.UsageError, match="slots=True"):
        dataclass(slots=True)(type("Foe", (base,), {"__annotations__": {"health": int}}))


def test_scenes_and_engines_take_class_attributes_in_the_same_ways(engine):
    class Dark:
        ambient = "navy"

    @dataclass
    class Cave(Dark, bee.Scene):
        runs_when_paused: bool = False

    class Game(Dark, bee.Engine):
        pass

    assert (Cave().runs_when_paused, Cave(True).runs_when_paused) == (False, True)
    assert Cave()._ambient_color == Game()._ambient_color == "navy"


@pytest.mark.parametrize(
    "kind", [bee.Entity, bee.Sprite, bee.Circle, bee.Text, bee.Label, bee.Button, bee.Particles]
)
def test_a_given_zero_wins_over_a_class_position(engine, kind):
    class Door(kind):
        x, y = 100, 50

    assert [Door().position, Door(x=0).position, Door(y=0).position] == [
        (100, 50),
        (0, 50),
        (100, 0),
    ]
