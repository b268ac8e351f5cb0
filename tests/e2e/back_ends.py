"""Seeded random scenes, drawn by both back ends in whichever browser ``evaluate`` reaches."""

import base64
import io

from PIL import Image, ImageChops, ImageDraw

SOURCE = """
    import random

    import js

    import bee_web as bee

    js.eval('''{
      const gl = WebGL2RenderingContext.prototype, { drawArraysInstanced } = gl;
      window.instances = 0;
      gl.drawArraysInstanced = function (...given) {
        window.instances += given[3];
        window.drawingGl = this;
        drawArraysInstanced.apply(this, given);
      };
    }''' if hasattr(js, "WebGL2RenderingContext") else "")
    game = bee.Engine(320, 240, background="#345", scaling="fixed", renderer="webgl")
    COLORS = ["white", "tomato", "#3c8", (40, 90, 255, 160), "oklch(0.8 0.15 90)"]


    def sprite(rng):
        frame = rng.choice(game.assets.image(f"{rng.randrange(20)}.png").grid(12))
        flips = {name: rng.random() < 0.3 for name in ("flip_x", "flip_y", "flip_diagonal")}
        return bee.Sprite(frame, tint=rng.choice([None, *COLORS]), **flips)


    def shape(rng):
        size = rng.uniform(4, 24), rng.uniform(4, 24)
        edge = {"outline": rng.choice([None, *COLORS]), "outline_width": rng.uniform(1, 3)}
        return rng.choice([
            bee.Rectangle(0, 0, *size, color=rng.choice(COLORS), **edge),
            bee.Rectangle(0, 0, *size, color=rng.choice(COLORS), corner_radius=5, **edge),
            bee.Circle(0, 0, size[0] / 2, color=rng.choice([None, *COLORS]), **edge),
            bee.Circle(width=size[0], height=size[1], color=rng.choice(COLORS)),
        ])


    def lettering(rng):
        points = [(rng.uniform(-15, 15), rng.uniform(-15, 15)) for _ in range(3)]
        return rng.choice([
            bee.Text(rng.randrange(999), font_size=12, outline="black", draw_layer="world"),
            bee.Polygon(points, color=rng.choice(COLORS), outline=rng.choice([None, *COLORS])),
            bee.Line(points, color=rng.choice(COLORS)),
        ])


    def start(pixel_art=False):
        game.scenes.switch(bee.Scene())
        game.canvas.pixel_art = pixel_art
        return game.scenes.current


    def scatter(seed, kinds, pixel_art=False, blend="normal", count=250):
        rng, scene = random.Random(seed), start(pixel_art)
        scene.camera.zoom = rng.choice([1, 1.3])
        for _ in range(count):
            entity = scene.add(rng.choice(kinds)(rng))
            entity.position = rng.uniform(50, 270), rng.uniform(40, 200)
            entity.rotation = rng.choice([0, 0, 90, rng.uniform(0, 360)])
            entity.scale = rng.choice([1, 1, 2, rng.uniform(0.7, 2)])
            entity.alpha = rng.choice([1, 0.6]) * (1 if blend == "normal" else 0.3)
            entity.blend = blend
        return scene


    def flock(member, **look):
        rng, swarm = random.Random(1), start().add(bee.Swarm("5.png", frame_size=12, **look))
        for _ in range(250):
            swarm.spawn(x=rng.uniform(0, 320), y=rng.uniform(0, 240), **member(rng))


    def picture(renderer, frames=1):
        game.canvas.renderer = renderer
        game.step(frames - 1, dt=0)
        js.instances = 0
        game.step(dt=0)
        return [game.canvas.context.canvas.toDataURL(), js.instances]


    game.run()
"""

SCENES = {
    "sprites": "scatter(1, [sprite])",
    "pixel art": "scatter(2, [sprite], pixel_art=True)",
    "shapes": "scatter(3, [shape])",
    "text and paths": "scatter(4, [sprite, shape, lettering])",
    "added": "scatter(5, [sprite, shape], blend='add')",
    "screened": "scatter(6, [sprite, shape], blend='screen')",
    "erased": "scatter(7, [sprite, shape], blend='erase')",
    "particles": """start().add(bee.Particles(
        160, 120, image='3.png', sizes=10, spin=90, life=9, speed=(5, 90), colors=['red', 'gold'],
    )).burst(250).fast_forward(1) and None""",
    "particles of several frames": """start().add(bee.Particles(
        160, 120, image=game.assets.image('3.png').grid(12), life=(1.1, 4), speed=(5, 90),
    )).burst(250).fast_forward(1) and None""",
    "round particles": """start().add(bee.Particles(
        160, 120, sizes=(12, 4), life=(2, 9), speed=(5, 90), colors=['red', 'gold'], blend='add',
    )).burst(250).fast_forward(1) and None""",
    "a plain swarm": "flock(lambda rng: {}, tint='tomato')",
    "a varied swarm": """flock(lambda rng: dict(
        rotation=rng.uniform(0, 360), scale=rng.uniform(1, 2), alpha=rng.uniform(0.3, 1),
        frame=rng.randrange(4),
    ))""",
    "clipped": """
box = start().add(bee.Entity(90, 40, 150, 120, rotation=20, clip_children=True))
for each in range(250):
    box.add_child(sprite(random.Random(each))).position = each % 16 * 10, each // 16 * 9
""",
}
MOST_MEAN_ERROR, MOST_WRONG = 2.5, 0.005
"""The tolerance: in levels of 255 over the picture, and the share of pixels that are off by 48."""


def sheets():
    """More images than WebGL draws at once. Each has four frames with soft edges."""
    files = {}
    for number in range(20):
        image = Image.new("RGBA", (96, 96))
        for frame in range(4):
            x, y = frame % 2 * 48, frame // 2 * 48
            pen = ImageDraw.Draw(image)
            pen.ellipse((x, y, x + 47, y + 47), (12 * number, 250 - 60 * frame, 200, 255))
            pen.rectangle((x, y, x + 23, y + 11), (255, 255, 255, 140))
        file = io.BytesIO()
        image.reduce(4).save(file, "PNG")
        files[f"{number}.png"] = file.getvalue()
    return files


def drawn_by(evaluate, renderer, frames=1):
    """The picture, and how many records WebGL drew of it."""
    url, instances = evaluate(f"picture({renderer!r}, {frames})")
    return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB"), instances


def assert_alike(one, other):
    red, green, blue = ImageChops.difference(one, other).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    mean = sum(level * count for level, count in enumerate(counts)) / sum(counts)
    wrong = sum(counts[48:]) / sum(counts)
    print(f"mean error {mean:.2f}, {wrong:.2%} wrong")
    assert mean < MOST_MEAN_ERROR and wrong < MOST_WRONG, (mean, wrong)


def check_scene(evaluate, name):
    print(name, end=": ")
    evaluate(f"{SCENES[name]}\nNone")
    reference, none = drawn_by(evaluate, "canvas")
    # Text and paths join a run once they have stayed the same for a few frames.
    picture, instances = drawn_by(evaluate, "webgl", 12 if name == "text and paths" else 1)
    assert none == 0 and instances >= 200
    assert len(reference.getcolors(320 * 240)) > 50
    assert_alike(reference, picture)
