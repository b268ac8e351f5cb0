"""What one drawing hook can do to the next."""

import bee_web as bee


def forget_to_restore(ctx):
    ctx.translate(5, 5)
    ctx.fillStyle = "red"
    ctx.save()
    ctx.save()


def test_a_forgotten_restore_leaks_nothing(engine):
    scene, seen = bee.Scene(), []
    scene.draw_world = engine.on_render = forget_to_restore
    scene.add(bee.Entity(draw=forget_to_restore))
    scene.add(bee.Entity(draw=lambda ctx: seen.append((ctx.fillStyle, ctx.getTransform().e))))
    scene.draw_ui = lambda ctx: seen.append((ctx.fillStyle, ctx.getTransform().e))
    engine.scenes.switch(scene)
    engine.camera.x += 100
    engine.step()
    assert seen == [("#000000", -100), ("#000000", 0)]


def test_an_entity_destroyed_by_an_earlier_draw_is_not_asked_to_draw(engine):
    drawn = []
    engine.add(bee.Entity(draw=lambda ctx: victim.destroy()))
    victim = engine.add(bee.Entity(draw=drawn.append))
    engine.step()
    assert victim.destroyed and drawn == []
