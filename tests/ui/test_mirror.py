"""After random edits, the mirror and the layouts are what they would be if made afresh."""

import json
import random

import pytest

import bee_web as bee
from bee_web.geometry import matrix
from bee_web.scene.mixins.bounds import local_box
from bee_web.ui.layout import Layout
from bee_web.ui.mirror import _state_of
from bee_web.ui.tree import lineage


class Page:
    """What the bridge's changes mean, without a DOM."""

    def open(self):
        self.nodes = {0: {"children": []}}

    def resize(self, width, height):
        self.size = width, height

    def apply(self, batch, focus):
        self.focus = focus
        for change, id, *rest in json.loads(batch):
            if change == "make":
                self.nodes[id] = {"children": [], "parent": None}
            elif change in ("seat", "remove"):
                if self.nodes[id]["parent"] is not None:
                    self.nodes[id]["parent"]["children"].remove(id)
                if change == "remove":
                    del self.nodes[id]
                    continue
                parent = self.nodes[id]["parent"] = self.nodes[rest[0]]
                siblings = parent["children"]
                siblings.insert(siblings.index(rest[1]) if rest[1] else len(siblings), id)
            else:
                self.nodes[id][change] = rest[0]

    def walk(self, id=0, outer=matrix.IDENTITY):
        for child in self.nodes[id]["children"]:
            node = self.nodes[child]
            pose = matrix.multiply(outer, node["place"][2:])
            yield child, pose, node["describe"]
            x, y, *_ = node["describe"].get("scroll", (0, 0))
            yield from self.walk(child, matrix.multiply(pose, (1, 0, 0, 1, -x, -y)))


@pytest.fixture
def page(engine, monkeypatch):
    page = Page()
    monkeypatch.setattr(engine.host, "bridge", lambda name: page if name == "ui" else None)
    return page


def test_an_element_lies_in_the_viewport_that_shows_its_widget(engine, page):
    engine.camera.viewport = (0, 0, 400, 600)
    right = engine.add_camera((400, 0, 400, 600))
    engine.add(bee.TextInput(x=5100, y=100, draw_layer="world"))
    for x in (5200, 5150):
        right.position = (x, 300)
        engine.step()
        assert [pose[4:] for _, pose, _ in page.walk()] == [right.world_to_screen(5100, 100)]


def test_a_widget_has_an_element_only_while_some_camera_draws_its_pass(engine, page):
    engine.add(bee.Button("Buy", draw_layer="world"))
    for hidden, count in [([], 1), (["world"], 0), ([], 1)]:
        engine.camera.hidden_layers = hidden
        engine.step()
        assert len(list(page.walk())) == count


KINDS = [
    bee.Entity,
    bee.Panel,
    bee.Row,
    bee.Slider,
    bee.TextInput,
    lambda: bee.Column(align="stretch"),
    lambda: bee.ScrollView(height=60),
    lambda: bee.Button("Go"),
    lambda: bee.RadioButton("Pick", checked=True),
    lambda: bee.Label("a few short words"),
]
SETTINGS = {
    "visible": [True, True, False],
    "alpha": [1, 0.5, 0],
    "scale": [1, 1, 1.5, 0],
    "rotation": [0, 30],
    "x": [0, 70, 200],
    "anchor": [(0, 0), (0.5, 1)],
    "draw_layer": [None, "ui", "world"],
    "width": [60, 250],
    "enabled": [True, False],
    "focusable": [True, False],
    "grow": [0, 1],
    "pin": [None, None, "center", "top-right"],
    "text": ["", "some other words"],
    "scroll_y": [0, 25],
}


def edit(engine, chance, player):
    entities = engine.find_all()
    some, other = (chance.choice(entities) if entities else None for _ in range(2))
    roll = chance.random()
    if some is None or (roll < 0.25 and len(entities) < 25):
        (engine.add if some is None or roll < 0.07 else some.add_child)(chance.choice(KINDS)())
    elif roll < 0.28:
        some.destroy()
    elif roll < 0.34 and some not in lineage(other):
        other.add_child(some)
    elif roll < 0.38:
        engine.camera.zoom = chance.choice([1, 1.5])
    elif roll < 0.42 and isinstance(some, bee.Widget) and isinstance(other, bee.Label):
        some.label = other
    elif roll < 0.5:
        player.tap(chance.choice(["Tab", "ArrowDown", "Enter"]))
    elif roll < 0.55:
        player.drag(*((chance.uniform(0, 200), chance.uniform(0, 100)) for _ in range(2)))
    else:
        name = chance.choice([name for name in SETTINGS if hasattr(some, name)])
        setattr(some, name, chance.choice(SETTINGS[name]))


@pytest.mark.parametrize("seed", range(12))
def test_random_edits(engine, player, page, seed):
    ui, chance = engine.ui, random.Random(seed)
    for _ in range(80):
        for _ in range(chance.randint(1, 3)):
            edit(engine, chance, player)
        engine.step()
        mirrored = {id: rest for id, *rest in page.walk()}
        assert list(mirrored) == [widget._id for widget in ui._shown_widgets()]
        for widget in ui.widgets:
            corner = (1, 0, 0, 1, *local_box(widget)[:2])
            drawn = matrix.multiply(engine.layers.renderer(engine).screen_matrix(widget), corner)
            assert mirrored[widget._id] == [pytest.approx(drawn, abs=0.5), _state_of(widget)]
        sizes = [(each.width, each.height) for each in engine.find_all()]
        for layout in engine.find_all(Layout):
            layout._restyle()
        assert [(each.width, each.height) for each in engine.find_all()] == [
            pytest.approx(size) for size in sizes
        ]


def test_a_widget_is_renamed_with_its_label(engine, page):
    label = bee.Label("Volume")
    slider = engine.add(bee.Slider(label=label))
    engine.step()
    label.text = "Music"
    engine.step()
    assert page.nodes[slider._id]["describe"]["aria-label"] == "Music"
    with pytest.raises(TypeError, match="words or a Label"):
        slider.label = bee.Text("Music")


def test_tab_stops_at_a_list_only_while_it_stops_at_none_of_its_rows(engine, page, player):
    view = engine.add(bee.ScrollView(*(bee.Button(at, enabled=False) for at in range(20))))
    for enabled, tabindex in [(False, 0), (True, None), (False, 0)]:
        view.children[3].enabled = enabled
        engine.step()
        assert page.nodes[view._id]["describe"]["tabindex"] == tabindex
    player.tap("Tab")
    player.tap("End")
    assert view.scroll_y == view.max_scroll.y


def test_a_menu_that_fades_in_keeps_its_focus_and_joins_the_mirror(engine, page):
    menu = engine.add(bee.Column(bee.Button("Go"), alpha=0))
    menu.children[0].focus()
    engine.step()
    assert list(page.walk()) == []
    menu.run_action(bee.FadeIn(0.1))
    engine.step(2)
    assert page.nodes[page.focus]["describe"]["aria-label"] == "Go"


def test_a_crowd_under_a_moving_camera_takes_turns_and_catches_up(engine, page):
    for at in range(100):
        engine.add(bee.ProgressBar(at, 0, draw_layer="world"))
    engine.step()
    engine.camera.y -= 50
    engine.step()
    assert sum(pose[5] == 50 for _, pose, _ in page.walk()) == 32
    engine.step(3)
    assert {pose[5] for _, pose, _ in page.walk()} == {50}
