import gc
import json
import traceback

import pytest

GAME = """
from rules import SPEED, bonus

LIVES = 3
score = 0


class Hero(bee.Entity):
    gravity = 900
    scale = 2
    jump = 5
    health = 10

    def __init__(self, **settings):
        super().__init__(**settings)
        self.left_over = self.health
        self.every(0.01, self.tick_over)
        self.every(0.01, lambda: log.append("lambda 1"))

    def on_enter(self):
        place(self)
        self.start(self.patrol())

    async def patrol(self):
        await bee.wait(100)

    def tick_over(self):
        log.append("timer 1")

    @property
    def reach(self):
        return 1

    def update(self, dt):
        global score
        score += 1
        self.x += SPEED * bonus()


class Boss(Hero):
    pass


def place(hero):
    hero.y = LIVES


log = []
game = bee.Engine(100, 100)
hero, boss, heavy = game.add(Hero()), game.add(Boss()), game.add(Hero(gravity=5))
"""
RULES = "SPEED = 1\n\ndef bonus(times=1):\n    return 1 * times\n"
METHOD = "    def update(self, dt):"


@pytest.fixture
def game(desk):
    desk.open(GAME, rules_py=RULES).step(3)
    return desk


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("self.x += SPEED", "self.x += 10 * SPEED", "main.py"),
        ("SPEED = 1", "SPEED = 2 * 5", "rules.py"),
        ("return 1 *", "return 10 *", "rules.py"),
        ("times=1", "times=10", "rules.py"),
        (
            "    return 1 * times",
            "    return ten()\nimport math\ndef ten():\n    return math.isqrt(100)",
            "rules.py",
        ),
    ],
)
def test_an_edit_takes_effect_and_keeps_the_state(game, old, new, name):
    assert game.edit(old, new, name) == ""
    game.step()
    assert (game.main.hero.x, game.main.boss.x, game.main.score) == (13, 13, 12)


def test_callbacks_that_were_handed_over_get_the_new_code_each_time(game):
    for old, new in (("1", "2"), ("2", "3")):
        assert game.edit(f"timer {old}", f"timer {new}") == ""
        assert game.edit(f"lambda {old}", f"lambda {new}") == ""
        game.main.log.clear()
        game.step()
        assert set(game.main.log) == {f"timer {new}", f"lambda {new}"}


def test_a_class_attribute_reaches_the_entities_that_have_no_value_of_their_own(game):
    main = game.main
    for old, new in [("900", "100"), ("scale = 2", "scale = 3"), ("jump = 5", "jump = 6")]:
        assert game.edit(old, new) == ""
    assert game.edit("return 1\n", "return 2\n") == ""
    assert [each.gravity for each in (main.hero, main.boss, main.heavy, main.Boss())] == [
        100,
        100,
        5,
        100,
    ]
    assert (main.boss.scale_x, main.boss.jump, main.boss.reach) == (3, 6, 2)
    assert game.edit("    pass", "    friction = 7") == ""
    assert (main.hero.friction, main.boss.friction) == (0, 7)


def test_a_hook_can_be_added_changed_and_taken_out(game):
    hook = "    def late_update(self, dt):\n        super().late_update(dt); self.z_order += 1\n"
    assert game.edit(METHOD, hook + METHOD) == ""
    game.step()
    assert game.edit("z_order += 1", "z_order += 2") == ""
    game.step()
    assert game.edit(hook.replace("1", "2"), "") == ""
    game.step()
    assert game.main.boss.z_order == 3


def test_a_draw_hook_that_is_added_shows_at_once(game):
    assert (
        game.edit(METHOD, "    def draw(self, ctx):\n        log.append('drawn')\n" + METHOD) == ""
    )
    assert "drawn" in game.main.log


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Engine(100, 100)", "Engine(200, 100)", "top level changed"),
        ("self.left_over =", "self.rest =", "Hero.__init__ sets the game up"),
        ("hero.y = LIVES", "hero.x = LIVES", "place sets the game up"),
        ("LIVES = 3", "LIVES = 4", "LIVES is part of the game's set-up"),
        ("health = 10", "health = 4", "health is part of the game's set-up"),
        ("score = 0", "score = 5", "has changed score"),
        ("wait(100)", "wait(1)", "Hero.patrol is part of the way through"),
        ("Boss(Hero)", "Boss(bee.Entity)", "first line of the class Boss"),
        ("gravity = 900", "gravity = 'x'", "could not be applied"),
        (METHOD, "    def late_updte(self, dt): pass\n" + METHOD, "could not be applied"),
    ],
)
def test_what_cannot_be_applied_says_why(game, old, new, reason):
    assert reason in game.edit(old, new)


def test_line_numbers_follow_and_a_bom_and_crlf_change_nothing(game):
    assert game.edit("LIVES = 3", "# One.\n# Two.\nLIVES = 3") == ""
    game.files["main.py"] = b"\xef\xbb\xbf" + game.files["main.py"]
    assert game.edit("\n", "\r\n") == ""
    game.main.bonus = None
    with pytest.raises(TypeError) as caught:
        game.step()
    assert traceback.extract_tb(caught.tb)[-1].line == "self.x += SPEED * bonus()"


def test_a_syntax_error_is_reported_at_its_line(game):
    report = json.loads(game.timeline.syntax_error({"rules.py": b"x = 1\ndef f(:\n"}))
    assert (report["type"], report["file"], report["line"]) == ("SyntaxError", "rules.py", 2)
    assert game.timeline.syntax_error({"rules.py": b"x = 1", "a.txt": b"("}) == ""


def test_a_map_takes_new_tiles_and_keeps_the_games_own(desk):
    tiles = {
        "firstgid": 1,
        "name": "t",
        "tilewidth": 8,
        "tileheight": 8,
        "tilecount": 2,
        "columns": 2,
    }
    tiles |= {"image": "t.svg", "imagewidth": 16, "imageheight": 8}
    layer = {"type": "tilelayer", "name": "ground", "width": 3, "height": 1, "data": [1, 1, 0]}
    level = {"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8}
    desk.open(
        "game = bee.Engine()\nground = game.add(bee.TileMap('a.tmj')).layer('ground')",
        a_tmj=json.dumps(level | {"tilesets": [tiles], "layers": [layer]}),
        t_svg='<svg xmlns="http://www.w3.org/2000/svg" width="16" height="8"/>',
    ).step()
    desk.main.ground.set_tile(0, 0, 2)
    assert desk.edit("[1, 1, 0]", "[1, 0, 2]", "a.tmj") == ""
    assert [(tile.column, tile.gid) for tile in desk.main.ground.tiles()] == [(0, 2), (2, 2)]
    assert "more than the tiles" in desk.edit('"ground"', '"floor"', "a.tmj")


def test_two_hundred_edits_leave_nothing_behind(game):
    def objects_after(edits):
        for speed in edits:
            assert not game.edit(f"self.x += {speed} * SPEED", f"self.x += {speed + 1} * SPEED")
            before = game.main.hero.x
            game.step()
            assert game.main.hero.x == before + speed + 1
        gc.collect()
        return len(gc.get_objects())

    assert not game.edit("self.x += SPEED", "self.x += 0 * SPEED")
    warm = objects_after(range(20))
    # The time line keeps each edit's text, so that a rewind can apply it again.
    assert objects_after(range(20, 220)) - warm < 200 * 5


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("from level1 import ROWS\nrows = list(ROWS)", "ROWS stands for something else"),
        ("@functools.cache\ndef rows(): return 'level1'", "rows sets the game up"),
        ("NAME = 'level1'\n@functools.lru_cache(8)\ndef rows(): return NAME", "NAME is part of"),
        (
            "def fill(game, dt): game.level = 'level1'\ngame.add_system(fill, 'startup')",
            "fill sets the game up",
        ),
        (
            "class Named: name = 'level1'\nclass Door(Named, bee.Entity): pass\ndoor = Door()",
            "Named.name is only read when one is made",
        ),
    ],
)
def test_an_edit_that_the_game_would_never_see_restarts_it(desk, code, reason):
    main = f"import functools\ngame = bee.Engine()\n{code}"
    desk.open(main, level1_py="ROWS = [1]", level2_py="ROWS = [2]").step()
    assert reason in desk.edit("level1", "level2")


def test_importing_one_more_name_is_applied(game):
    assert game.edit("import SPEED, bonus", "import SPEED, bonus, bonus as extra") == ""
    assert game.main.extra is game.main.bonus
