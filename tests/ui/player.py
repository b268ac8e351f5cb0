"""Input as a page would send it."""


class Player:
    def __init__(self, engine):
        self.engine = engine
        self.heard = []

    def note(self, word):
        """A hook that records ``word``, with any argument that it gets."""
        return lambda *arguments: self.heard.append((word, *arguments) if arguments else word)

    def send(self, **event):
        self.engine.host.post(event)
        self.engine.step()

    def point(self, phase, x, y, **fields):
        fields = {"kind": "mouse", "id": 1, "button": 0} | fields
        self.send(type="pointer", phase=phase, x=x, y=y, **fields)

    def click(self, x, y, **fields):
        self.point("down", x, y, **fields)
        self.point("up", x, y, **fields)

    def click_on(self, entity):
        self.click(*self.engine.ui.point_on(entity))

    def drag(self, start, end, **fields):
        self.point("down", *start, **fields)
        self.point("move", *end, **fields)
        self.point("up", *end, **fields)

    def tap(self, code, **fields):
        """Press and release a key, and return whether the game saw it."""
        self.send(type="key", code=code, down=True, **fields)
        seen = self.engine.input.any_just_pressed
        self.send(type="key", code=code, down=False)
        return seen
