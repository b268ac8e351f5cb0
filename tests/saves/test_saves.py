import copy
import dataclasses
import heapq
import json
import operator

import pytest

import bee_web as bee
from bee_web.errors import FallbackWarning
from bee_web.saves import preset_saves, stored_saves
from tests.hosts import engine_in

KEY = "bee-web:save:quest"


@pytest.fixture
def engine(tmp_path):
    (tmp_path / "pyproject.toml").write_bytes(b'\xef\xbb\xbf[tool.bee-web]\r\nid = "quest"\r\n')
    with engine_in(tmp_path) as engine:
        yield engine


def problems_of(engine):
    heard = []
    engine.saves.on_problem = lambda problem: heard.append(problem.kind)
    return heard


def test_values_come_back_in_a_versioned_format(engine):
    values = {"best": 10**30, "name": "Zoë \ud800 🐝", "more": [0.1, None, True, {"a": []}]}
    engine.saves.update(values, place=bee.Vec2(1, 2), gone=1)
    del engine.saves["gone"]
    values["place"] = [1, 2]
    assert json.loads(engine.host.storage.items[KEY]) == {"version": 1, "values": values}
    assert dict(bee.Engine().saves) == values


def test_each_host_starts_empty_unless_preset(engine, tmp_path):
    engine.saves["best"] = 1
    with engine_in(tmp_path) as other:
        assert stored_saves(other.host) == {}
        preset_saves(other.host, {"best": 7})
        assert other.saves["best"] == 7


@pytest.mark.parametrize(
    "change",
    [
        lambda bag: bag["list"].append([4]),
        lambda bag: bag["list"].extend(iter("ab")),
        lambda bag: bag["list"].insert(0, 9),
        lambda bag: bag["list"].sort(),
        lambda bag: bag["list"].reverse(),
        lambda bag: bag["list"].remove(1),
        lambda bag: bag["list"].pop(),
        lambda bag: bag["list"].clear(),
        lambda bag: operator.iadd(bag["list"], (7,)) and None,
        lambda bag: operator.imul(bag["list"], 2) and None,
        lambda bag: operator.setitem(bag["list"], slice(1), [5, 6]),
        lambda bag: operator.delitem(bag["list"], 0),
        lambda bag: operator.setitem(bag, "new", {"x": 1}),
        lambda bag: operator.delitem(bag, "list"),
        lambda bag: operator.ior(bag, {"y": 2}) and None,
        lambda bag: bag.setdefault("deep", []).append(1),
        lambda bag: bag.update(z=1),
        lambda bag: bag.pop("list"),
        lambda bag: bag.popitem(),
        lambda bag: bag.clear(),
    ],
)
def test_a_change_inside_a_value_is_saved(engine, change):
    plain = {"list": [3, 1, 2]}
    bag = engine.saves.setdefault("bag", plain)
    engine.step()
    assert change(bag) == change(plain)
    assert stored_saves(engine.host) == {"bag": plain}


def test_copies_are_plain(engine):
    engine.saves["bag"] = {"list": [1]}
    duplicate = copy.deepcopy(engine.saves["bag"])
    duplicate["list"].append(object())
    player = dataclasses.make_dataclass("Player", ["bag"])(engine.saves["bag"])
    dataclasses.asdict(player)["bag"]["list"].append(2)
    assert stored_saves(engine.host) == {"bag": {"list": [1]}}


def test_many_changes_make_one_write_and_no_change_makes_none(engine, monkeypatch):
    writes, write = [], engine.host.storage.write
    monkeypatch.setattr(engine.host.storage, "write", lambda *a: writes.append(a) or write(*a))
    for _ in range(3):
        engine.saves.update({str(number): number for number in range(100)})
        engine.step()
    assert len(writes) == 1
    engine.saves["1"] = True
    assert stored_saves(engine.host)["1"] is True


def test_what_json_would_spoil_is_refused_and_the_old_value_stays(engine):
    circle = []
    circle.append(circle)
    wide = [[None] * 100_000] * 100_000
    engine.saves["a"] = [1]
    for bad in ({1: "x"}, {1}, float("nan"), float("inf"), 10**5000, b"x", circle):
        with pytest.raises((TypeError, ValueError), match="save"):
            engine.saves["a"] = bad
        with pytest.raises((TypeError, ValueError), match="save"):
            engine.saves["a"].append(bad)
    with pytest.raises(ValueError, match="larger"):
        engine.saves["a"] = wide
    with pytest.raises(KeyError, match=r"saves\.get"):
        engine.saves["b"]
    assert stored_saves(engine.host) == dict(engine.saves) == {"a": [1]}


@pytest.mark.cpython_only
def test_whatever_was_written_can_be_read(engine):
    engine.saves["grid"] = [""] * 600_000
    engine.saves["grid"] += [""] * 600_000
    assert len(bee.Engine().saves["grid"]) == 1_200_000


def test_a_full_store_is_reported_once_and_catches_up_later(engine):
    heard = problems_of(engine)
    engine.saves["best"] = 1
    assert engine.saves.flush()
    engine.host.storage.capacity = 100
    for letter in "ab":
        engine.saves["big"] = letter * 200
        engine.step()
    assert (heard, engine.saves.problem.kind) == (["full"], "full")
    assert stored_saves(engine.host) == {"best": 1}
    engine.host.storage.capacity = 1000
    assert engine.saves.flush()
    assert engine.saves.problem is None
    assert stored_saves(engine.host) == {"best": 1, "big": "b" * 200}


@pytest.mark.parametrize(("use", "line"), [("get('best')", 1), ("update(best=3)", 2)])
def test_a_warning_points_at_the_games_line_that_read_or_wrote(engine, use, line):
    engine.host.storage.blocked = True
    code = compile(f"saves = game.saves\nsaves.{use}", "lap.py", "exec")
    exec(code, {"game": engine})
    with pytest.warns(FallbackWarning, match="not being saved") as heard:
        engine.step(2)
    assert [(each.filename, each.lineno) for each in heard] == [("lap.py", line)]


def test_a_blocked_store_warns_and_works_in_memory(engine):
    engine.host.storage.blocked = True
    engine.saves["best"] = 3
    with pytest.warns(FallbackWarning, match="blocked"):
        engine.step()
    assert engine.saves["best"] == 3
    assert not engine.saves.flush()


@pytest.mark.parametrize(
    "text",
    ["", '{"version":1,"val', "[]", '{"version":1,"values":3}', '{"values":{}}', "[" * 100_000],
    ids=range(6),
)
def test_a_damaged_save_is_copied_before_it_is_replaced(engine, text):
    items = engine.host.storage.items
    items.update({KEY: text, "bee-web:damaged:1:quest": "older"})
    heard = problems_of(engine)
    assert (dict(engine.saves), engine.saves.problem.text) == ({}, text)
    engine.step()
    assert items[KEY] == text
    engine.saves["best"] = 1
    engine.step()
    assert heard == ["damaged"]
    assert (items["bee-web:damaged:1:quest"], items["bee-web:damaged:2:quest"]) == ("older", text)
    assert stored_saves(engine.host) == {"best": 1}


def test_a_damaged_save_with_no_room_for_its_copy_is_left_alone(engine):
    engine.host.storage.items[KEY] = "x" * 600
    engine.host.storage.capacity = 1000
    heard = problems_of(engine)
    for best in range(4):
        engine.saves["best"] = best
        engine.step()
    assert engine.host.storage.items == {KEY: "x" * 600}
    assert heard == ["damaged", "full"]


def test_a_newer_format_is_never_written_over(engine):
    text = engine.host.storage.items[KEY] = '{"version":2,"slots":[]}'
    engine.saves["best"] = 1
    assert (engine.saves.flush(), engine.saves.problem.kind) == (False, "newer")
    assert engine.host.storage.items == {KEY: text}


def test_two_tabs_keep_each_others_keys(engine):
    one, other = engine.saves, bee.Engine().saves
    one["a"] = 1
    one.flush()
    other["b"] = 2
    assert stored_saves(engine.host) == {"a": 1, "b": 2}


def test_a_save_that_the_browser_drops_during_play_comes_back_whole(engine):
    engine.saves["level"] = 3
    engine.host.storage.items.clear()
    engine.saves["coins"] = 5
    assert stored_saves(engine.host) == {"level": 3, "coins": 5}


def test_what_heapq_does_to_a_list_is_saved(engine):
    scores = engine.saves.setdefault("scores", [])
    engine.step(2)
    for score in (5, 3):
        heapq.heappush(scores, (score, "Ada"))
    engine.step(16)
    assert stored_saves(engine.host) == {"scores": [[3, "Ada"], [5, "Ada"]]}
    heapq.heappop(scores)
    assert engine.saves.flush() and stored_saves(engine.host) == {"scores": [[5, "Ada"]]}
    heapq.heappush(scores, (9, object()))
    with pytest.raises(TypeError, match="cannot hold"):
        engine.saves.flush()


def test_a_value_keeps_its_identity_when_it_moves(engine):
    party = engine.saves.setdefault("party", [{"hp": 9}, {"hp": 8}])
    hero = engine.saves["leader"] = party[0]
    party[0], party[1] = party[1], party[0]
    engine.step()
    hero["hp"] = 1
    assert stored_saves(engine.host) == {"party": [{"hp": 8}, {"hp": 1}], "leader": {"hp": 1}}


def test_moving_values_cannot_make_a_circle_or_pass_the_depth(engine):
    outer = engine.saves.setdefault("outer", [[]])
    with pytest.raises(ValueError, match="holds itself"):
        outer[0].append([outer])
    deepest = engine.saves.setdefault("deep", [])
    for _ in range(62):
        deepest.append([])
        deepest = deepest[0]
    with pytest.raises(ValueError, match="64 levels"):
        deepest.append(outer)
    deepest.append(outer[0])
    with pytest.raises(ValueError, match="64 levels"):
        outer[0].append([])
    assert stored_saves(engine.host) == dict(engine.saves)


def test_persistent_storage_is_asked_for_once_there_is_something_to_keep(engine):
    engine.saves.get("best")
    engine.step()
    assert not engine.host.storage.persistent
    engine.saves["best"] = 1
    engine.step()
    assert engine.host.storage.persistent


def test_the_saves_cannot_be_replaced_by_a_dict_that_is_never_written(engine):
    with pytest.raises(TypeError, match=r"saves\.clear"):
        engine.saves = {"best": 0}
    engine.saves |= {"best": 3}
    assert stored_saves(engine.host) == {"best": 3}
