"""One small game in which tests set scenes up, and read the pixels that they give."""

import base64
import textwrap
from io import BytesIO

import pytest
from PIL import Image, ImageChops

SOURCE = """
    import bee_web as bee
    game = bee.Engine(200, 160, background="#404040", scaling="fixed")

    def image(width, height, color):
        surface = bee.Surface(width, height)
        surface.fill(color)
        return surface

    def restart():
        global scene, add
        game.canvas.renderer, game.canvas.pixel_art, game.ambient = "auto", False, None
        for layer in game.layers.list():
            game.layers.configure(layer.name, effects=[])
        scene = bee.Scene()
        add = scene.add
        game.scenes.switch(scene)

    def square(x=100, y=80, color="red", **settings):
        return add(bee.Sprite(image(20, 20, color), x, y, **settings))

    def floor(color="white"):
        add(bee.Rectangle(0, 0, 200, 160, anchor=(0, 0), color=color))

    game.run()
"""
# Safari has no such property, so nothing may lean on it.
NO_FILTER = """for (const kind of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])
    delete kind.prototype.filter;"""
NO_WEBGL = """const real = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.startsWith("webgl") ? null : real.call(this, kind, ...rest);
    };"""
GREY, WHITE, BLACK = (64, 64, 64), (255, 255, 255), (0, 0, 0)
RED, LIME, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


class Stage:
    def __init__(self, page):
        self.page = page

    def show(self, code):
        """The picture of a new scene."""
        self.page.evaluate("restart()")
        self.page.step()
        return self.then(code)

    def then(self, code="", frames=1):
        self.page.evaluate(textwrap.dedent(code) + "\nNone")
        self.page.step(frames)
        return Image.open(BytesIO(base64.b64decode(self.data_url().partition(",")[2]))).convert(
            "RGB"
        )

    def data_url(self):
        return self.page.canvas.evaluate("canvas => canvas.toDataURL()")


def sheet():
    """Two frames of 4x4: magenta, with a green or a blue top left quarter."""
    picture, out = Image.new("RGB", (8, 4), "magenta"), BytesIO()
    picture.paste("lime", (0, 0, 2, 2))
    picture.paste("blue", (4, 0, 6, 2))
    picture.save(out, "PNG")
    return out.getvalue()


def open_stage(open_shared_game):
    files = {"sheet.png": sheet(), "broken.glsl": "void main() {\r\n  color = oops;\r\n}\r\n"}
    return Stage(open_shared_game(SOURCE, files, paused=True, init_script=NO_FILTER))


def near(color, tolerance=3):
    return pytest.approx(color, abs=tolerance)


def row(picture, y, *xs):
    return [picture.getpixel((x, y)) for x in xs]


def worst_difference(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())
