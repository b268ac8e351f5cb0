import copy
import gc
import weakref

import pytest

import bee_web as bee
from bee_web.effects.effect import entity_chains
from bee_web.host import use_host
from bee_web.host.headless import HeadlessHost
from bee_web.scene.effect_list import EffectList

GLSL = "void main() { color = vec4(amount); }"


def test_effects_are_a_list(engine):
    blur, glow = bee.Blur(), bee.Glow()
    hero = engine.add(bee.Sprite("hero.png", effects=[blur]))
    hero.effects.append(glow)
    hero.effects += [blur]
    assert hero.effects == [blur, glow, blur]
    hero.effects.remove(blur)
    assert hero.effects == [glow, blur] and entity_chains.number[hero._store_id]
    glow.enabled = blur.enabled = False
    assert not entity_chains.number[hero._store_id]
    assert bee.Entity().effects == engine.camera.effects == []


@pytest.mark.parametrize("owner", ["entity", "camera", "layer"])
def test_numbers_and_colours_are_tweened_on_the_owners_time(engine, owner):
    shadow = bee.Shadow("black", (0, 0), blur=0)
    if owner == "layer":
        engine.layers.add("fog", effects=[shadow])
    else:
        (engine.camera if owner == "camera" else engine.add(bee.Entity())).effects = [shadow]
    shadow.run_action(bee.Tween(1, blur=10, offset=(20, 40), color="red"))
    engine.step(30)
    engine.paused = True
    engine.step(30)
    assert (shadow.blur, *shadow.offset) == pytest.approx((5, 10, 20))
    engine.paused = False
    engine.step(30)
    assert (shadow.blur, shadow.color) == (10, "red")


def test_a_shared_effect_runs_once_and_until_its_last_owner_ends(engine):
    blur = bee.Blur(0)
    first, second = (engine.add(bee.Entity(effects=[blur])) for _ in range(2))
    tween = blur.run_action(bee.Tween(1, radius=60))
    engine.step(10)
    first.destroy()
    engine.step(10)
    assert blur.radius == pytest.approx(20)
    second.destroy()
    assert not tween.running


def test_a_shared_effect_runs_while_any_of_its_owners_does(engine):
    blur, level, menu = bee.Blur(0), bee.Scene(), bee.Scene()
    level.camera.effects = menu.camera.effects = [blur]
    engine.scenes.switch(level)
    blur.run_action(bee.Tween(1, radius=60))
    engine.step(10)
    engine.scenes.push(menu, overlay=True)
    engine.step(10)
    assert blur.radius == pytest.approx(20)
    engine.scenes.pop()
    engine.paused = True
    engine.step(10)
    assert blur.radius == pytest.approx(20)
    engine.add(bee.Entity(effects=[blur], runs_when_paused=True))
    engine.step(10)
    assert blur.radius == pytest.approx(30)


def test_a_shared_effect_keeps_no_entity_alive_and_a_new_one_has_none():
    blur = bee.Blur()
    entity = bee.Entity(effects=[blur])
    dropped, i = weakref.ref(entity), entity._store_id
    del entity
    gc.collect()
    assert dropped() is None and not entity_chains.number[i]


def test_a_layer_keeps_its_effects_until_it_is_removed(engine):
    blur = bee.Blur()
    engine.layers.configure("world", effects=[blur]).configure("world", visible=True)
    assert engine.layers.get("world").effects == (blur,)
    assert engine.layers.remove("world").add("world").get("world").effects == ()


def test_a_shaders_uniforms_are_attributes(engine):
    shader = bee.Shader(GLSL, amount=0, middle=(0, 0))
    engine.camera.effects = [shader]
    shader.run_action(bee.Tween(1, amount=1, middle=(2, 4)))
    engine.step(30)
    assert (shader.amount, *shader.middle) == pytest.approx((0.5, 1, 2))
    with pytest.raises(AttributeError, match="Did you mean 'amount'"):
        shader.amont = 1
    with pytest.raises(TypeError, match="amount is a float"):
        shader.amount = "red"


def test_what_is_read_back_is_what_is_sent(engine):
    given = [1, 2]
    shader = bee.Shader(GLSL, amount=0, middle=given, tone=[0, 0, 1])
    shadow, mask = bee.Shadow(offset=given), bee.Mask("hero.png", offset=given)
    given[0] = 9
    for numbers in (shader.middle, shader.tone, shadow.offset, mask.offset):
        with pytest.raises(TypeError, match="item assignment"):
            numbers[0] = 5
    assert shadow.offset == mask.offset == shader.middle == (1, 2)
    shader.middle += (2, 2)
    assert shader._describe()["uniforms"] == {"amount": [0], "middle": [3, 4], "tone": [0, 0, 1]}


@pytest.mark.parametrize("name", ["ripple.fs", "ripple.frag", "ripple (old).txt", "ripple"])
def test_a_shaders_file_can_have_any_name(engine, tmp_path, name):
    (tmp_path / name).write_text(GLSL)
    use_host(HeadlessHost(tmp_path))  # The fixture puts the first host back.
    assert bee.Shader(name, amount=1)._describe()["program"].endswith(GLSL)


def test_shaders_warn_once_that_the_canvas_renderer_skips_them(engine):
    engine.canvas.renderer = "canvas"
    with pytest.warns(bee.FallbackWarning, match="Shaders are skipped") as heard:
        engine.add(bee.Entity(effects=[bee.Shader(GLSL, amount=1)]))
        engine.camera.effects = [bee.Shader(GLSL, amount=0)]
    assert [each.filename for each in heard] == [__file__]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bee.Entity(effects=bee.Blur()), "must be a list"),
        (lambda: bee.Entity(effects=[bee.Blur]), r"Call it: Blur\(\)"),
        (lambda: bee.Entity(effects=["poison"]), "pick another name"),
        (lambda: bee.Entity(effects=[bee.Blur()] * 33), "at most 32"),
        (lambda: bee.Blur(radious=3), "Did you mean 'radius'"),
        (lambda: bee.Blur(-1), "radius goes from 0 to 512"),
        (lambda: bee.Shadow(offset=(9999, 0)), "offset goes from -512"),
        (lambda: bee.Outline("gld"), "Did you mean 'gold'"),
        (lambda: bee.Mask("hro.png"), "hero.png"),
        (lambda: bee.Shader("wave.glsl"), "Unknown file"),
        (lambda: bee.Shader("wave.fs"), "Unknown file 'wave.fs'"),
        (lambda: bee.Shader("coin.json"), "'coin.json' has none"),
        (lambda: bee.Shader("void mainImage() {}"), r"needs a `void main\(\)"),
        (lambda: bee.Shader(GLSL, time=1), "cannot be called 'time'"),
        (lambda: bee.Shader(GLSL, amount=[1] * 5), "up to four numbers"),
    ],
)
def test_bad_input_is_refused(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


@pytest.mark.parametrize("rate", [30, 144])
def test_a_trail_is_as_long_at_any_frame_rate(engine, rate):
    mover = engine.add(bee.Entity(vx=100))
    trail = mover.add_child(bee.Trail(0, 5, duration=0.25))
    engine.step(rate, dt=1 / rate)
    assert [*trail.points[0], *trail.points[-1]] == pytest.approx([75, 5, 100, 5])
    engine.paused = True
    engine.step(rate, dt=1 / rate)
    assert trail.get_draw_bounds() == pytest.approx((71, 1, 33, 8))
    engine.paused, mover.vx = False, 0
    engine.step(rate, dt=1 / rate)
    assert len(trail.points) == 1


def test_the_head_of_a_trail_on_a_name_tag_is_offset_in_screen_pixels(engine):
    engine.camera.zoom, engine.camera.rotation = 2, 30
    mover = engine.add(bee.Entity(400, 300, vx=100))
    trail = mover.add_child(bee.Trail(0, -30, draw_layer="ui"))
    engine.step(5)
    head, parent = (engine.camera.world_to_screen(*p) for p in (trail.points[-1], mover.position))
    assert head - parent == pytest.approx((0, -30))


def test_settings_that_are_named_like_an_entitys_are_tweened_as_they_are(engine):
    mask = bee.Mask("hero.png")
    shader = bee.Shader(GLSL, scale=(0, 0), position=(0, 0), tint=(1, 0, 0), shadow=(0, 0))
    engine.camera.effects = [mask, shader]
    mask.run_action(bee.Tween(1, scale=3))
    shader.run_action(bee.Tween(1, scale=(2, 4), position=(4, 2), tint=(0, 1, 0), shadow=(2, 2)))
    engine.step(30)
    halfway = (mask.scale, *shader.scale, *shader.position, *shader.tint, *shader.shadow)
    assert halfway == pytest.approx((2, 1, 2, 2, 1, 0.5, 0.5, 0, 1, 1))


def test_a_pool_of_inactive_owners_is_not_searched_for_a_clock(engine, monkeypatch):
    blur, asked, own = bee.Blur(0), [], EffectList._owner_clock
    pool = [engine.add(bee.Entity(effects=[blur], active=False)) for _ in range(100)]
    blur.run_action(bee.Tween(1, radius=60))
    counted = property(lambda effects: asked.append(effects) or own.fget(effects))
    monkeypatch.setattr(EffectList, "_owner_clock", counted)
    for active in (False, True, False):
        pool[-1].active = active
        engine.step(10)
    assert blur.radius == pytest.approx(10) and len(asked) < 10


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: setattr(bee.Mask("hero.png"), "image", ""), "''"),
        (lambda: bee.Shader(GLSL, noise="hero.png"), r"assets.image\('hero.png'\)"),
        (lambda: bee.Blur().run_action(bee.FadeOut(1)), "FadeOut of <Blur>.*'alpha'"),
    ],
)
def test_slips_are_named_where_they_are_made(slip, words):
    with pytest.raises(Exception, match=words):
        slip()


class Haze(bee.Blur):
    def __init__(self):
        super().__init__(9)


class Ripple(bee.Shader):
    speed = 1

    def __init__(self):
        super().__init__(GLSL, amount=9)

    @property
    def percent(self):
        return self.amount * 100

    @percent.setter
    def percent(self, value):
        self.amount = value / 100


@pytest.mark.parametrize(("kind", "name"), [(Haze, "radius"), (Ripple, "amount")])
def test_a_copy_has_the_class_and_the_settings_but_not_the_actions(engine, kind, name):
    first = kind()
    engine.camera.effects = [first]
    first.run_action(bee.Tween(1, **{name: 1}))
    second = copy.copy(first)
    engine.camera.effects.append(second)
    second.stop_all_actions()
    engine.step(61)
    assert (type(second), getattr(first, name), getattr(second, name)) == (kind, 1, 9)
    second.run_action(bee.Tween(1, **{name: 5}))
    engine.step(61)
    assert (getattr(first, name), getattr(second, name)) == (1, 5)


def test_what_a_shaders_class_declares_can_be_set():
    ripple = Ripple()
    ripple.speed, ripple.percent = 2, 50
    assert (ripple.speed, ripple.amount) == (2, 0.5)


def test_a_class_attribute_may_not_hide_a_setting():
    with pytest.raises(TypeError, match=r"super\(\).__init__\(radius=...\)"):

        class Soft(bee.Blur):
            radius = 9
