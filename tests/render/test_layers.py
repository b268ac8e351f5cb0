from math import nan

import pytest

import bee_web as bee
from bee_web import Draw, Entity, Layers, Rectangle
from bee_web.render.backends.recording_context import RecordingContext
from bee_web.store.resolve import drawn_matrix


def test_the_default_passes():
    assert [spec[:4] for spec in Layers().list()] == [
        ("background", "world", "stable", 0),
        ("world", "world", "stable", 10),
        ("ysort", "world", "y", 20),
        ("ui", "screen", "stable", 100),
    ]
    assert len(Layers(defaults=False)) == 0 and Layers().get(Draw.UI) == bee.LAYER_DEFAULTS["ui"]


def test_add_and_remove():
    layers = (
        Layers(False).add("b", order=1).add("c", sort="YSort", space="SCREEN", order=1).add("a")
    )
    assert [spec.name for spec in layers.list()] == ["a", "b", "c"]
    assert layers.get("c")[1:3] == ("screen", "y")
    assert layers.remove("absent").remove("a") is layers and not layers.has("a")
    assert layers.get("a") is None and layers.items("a") == []
    with pytest.raises(AttributeError):
        layers.get("b").order = 5
    for name, options in (("", {}), ("b", {}), ("d", {"space": "moon"}), ("d", {"sort": "x"})):
        with pytest.raises(ValueError):
            layers.add(name, **options)


def test_items_show_the_last_collection(engine):
    layers, entity = Layers(), engine.add(Entity())
    assert layers.items("world") == []
    layers.collect(engine)
    entity.draw_layer = "ui"
    assert layers.items("world") == [entity]
    engine.step()
    layers.draw_world(None, engine)
    assert layers.items("ui") == engine.layers.items("ui") == [entity]
    layers.collect(None)
    assert layers.items("ui") == []


def test_draw_screen_reuses_a_collection_once(engine):
    ctx, layers = RecordingContext(), engine.layers
    layers.draw_world(ctx, engine)
    late = engine.add(bee.Text("late"))
    layers.draw_screen(ctx, engine)
    assert layers.items("ui") == []
    layers.draw_screen(ctx, engine)
    assert layers.items("ui") == [late]
    assert [call.name for call in ctx.calls] == ["save", "replay", "restore"]


def test_an_unknown_layer_draws_in_world_and_warns_at_the_users_line(engine):
    lost = engine.add(Rectangle(draw_layer="ysrot"))
    lost.add_child(Rectangle(draw_layer="ysrot"))
    with pytest.warns(bee.FallbackWarning, match="Did you mean 'ysort'") as heard:
        engine.step(3)
    assert engine.layers.items("world") == [lost] and heard[0].filename == __file__
    engine.layers.remove("world")
    engine.step()
    assert engine.layers.drawn() == []


def test_the_y_key(engine):
    low = engine.add(Entity(0, 100, draw_layer="ysort", sort_y=nan))
    high = engine.add(Entity(0, 50, draw_layer="ysort"))
    zero = engine.add(Entity(0, 500, draw_layer="ysort", sort_y=0))
    above = engine.add(Entity(0, -99, draw_layer="ysort", z_order=1))
    engine.step()
    assert engine.layers.items("ysort") == [zero, high, low, above]


def test_a_negative_z_is_behind_the_parent(engine):
    parent = engine.add(Rectangle())
    first, second = parent.add_child(Rectangle()), parent.add_child(Rectangle())
    parent.reorder_child(second, -1)
    engine.step()
    assert engine.layers.drawn() == [second, parent, first]


def test_what_is_out_of_view_is_not_drawn_but_its_children_may_be(engine):
    drawn = []

    def painter(name, *box):
        return Entity(*box, draw=lambda ctx: drawn.append(name))

    class Wide(Rectangle):
        def get_draw_bounds(self):
            return bee.Rect(0, 0, 9000, 10)

    engine.add(painter("just outside", 800, 0, 9, 9)).add_child(painter("child", -99, 0, 9, 9))
    engine.add(painter("never sized", 5000, 0))
    engine.add(painter("no size", 5000, 0, 0, 0))
    engine.add(Wide(5000, 0, draw=lambda ctx: drawn.append("own bounds")))
    engine.step()
    assert drawn == ["child", "never sized", "no size", "own bounds"]


def test_draw_gets_a_context_in_its_box_whose_state_does_not_leak(engine):
    def paint(ctx):
        ctx.fillRect(0, 0, 40, 20)
        ctx.lineWidth = 9

    parent = engine.add(Rectangle(alpha=0.5))
    parent.add_child(Rectangle(100, 100, 40, 20, anchor=(0.5, 0.5), rotation=90, draw=paint))
    engine.add(Entity(draw=paint))
    engine.step()
    calls = [c for c in engine.canvas.context.calls if c.name in ("replay", "fillRect")][1:]
    assert [call.name for call in calls] == ["replay", "fillRect", "fillRect"]
    assert calls[1].state["matrix"] == (0, 1, -1, 0, 110, 80)
    assert calls[1].state["globalAlpha"] == 0.5 and calls[2].state["lineWidth"] == 1
    with pytest.raises(AttributeError, match="Did you mean 'fillRect'"):
        engine.canvas.context.fill_rect(0, 0, 1, 1)


def test_a_screen_child_follows_its_world_parent_with_an_offset_in_screen_pixels(engine):
    hero = engine.add(bee.Sprite("hero.png", 1000, 1000, rotation=45, scale=3, alpha=0.5))
    tag = hero.add_child(bee.Text("Bea", 0, -30))
    engine.camera.position, engine.camera.zoom = (990, 1000), 2
    engine.step()
    assert engine.layers.items("ui") == [tag] and engine.layers.renderer(engine).opacity(tag) == 0.5
    assert drawn_matrix(tag._store_id) == (1, 0, 0, 1, 420, 270)
    hero.visible = False
    engine.step()
    assert engine.layers.drawn() == []


def test_a_hidden_pass_is_not_drawn(engine):
    engine.add(Rectangle())
    engine.layers.configure("world", visible=False)
    engine.step()
    assert engine.layers.drawn() == []


def test_a_pass_can_be_hidden_and_shown_while_the_game_runs(engine):
    box, label = engine.add(Rectangle()), engine.add(Rectangle(draw_layer="ui"))
    for name, visible, drawn in (
        ("world", True, [box, label]),
        ("world", False, [label]),
        ("ui", False, []),
        ("world", True, [box]),
    ):
        engine.layers.configure(name, visible=visible)
        engine.step()
        assert engine.layers.drawn() == drawn


def test_a_parallax_can_change_while_the_game_runs(engine):
    box = engine.add(Rectangle(draw_layer="background"))
    engine.camera.x += 5000
    for parallax, drawn in ((1, []), (0, [box]), (0.5, [])):
        engine.layers.configure("background", parallax=parallax)
        engine.step()
        assert engine.layers.drawn() == drawn


@pytest.mark.parametrize("lifts_first", [False, True])
def test_what_is_lifted_stays_in_sight_when_the_top_pass_is_hidden(engine, lifts_first):
    engine.layers.add("pause", space="screen", order=200)
    card, other = (engine.add(Rectangle(draw_layer="ui")) for _ in range(2))
    card._lift(lifts_first)
    engine.step()
    engine.layers.configure("pause", visible=False)
    card._lift(True)
    engine.step()
    assert engine.layers.drawn() == [other, card]
