"""What the physics tests share."""

import bee_web as bee
from bee_web.physics import CircleBody, RectangleBody


def make_engine(gravity=(0, 0)):
    engine = bee.Engine(800, 600)
    engine.physics.gravity = gravity
    return engine


def spawn(holder, body, x=0, y=0, width=20, height=20, **settings):
    """An entity centred on (x, y), with `body` as its attribute."""
    entity = bee.Rectangle(x, y, width=width, height=height, anchor=(0.5, 0.5), **settings)
    entity.body = entity.add_component(body)
    return holder.add_child(entity) if isinstance(holder, bee.Entity) else holder.add(entity)


def ball(holder, x=0, y=0, **options):
    return spawn(holder, CircleBody(**options), x, y)


def crate(holder, x=0, y=0, **options):
    return spawn(holder, RectangleBody(**options), x, y)


def floor(holder, top=100, **options):
    return spawn(holder, RectangleBody(type="static", **options), 0, top + 20, 4000, 40)


class Log(list):
    """A listener that records (hook, other)."""

    def __init__(self):
        super().__init__()
        self.contacts = []

    def on_collision_enter(self, other, contact):
        self.append(("enter", other))
        self.contacts.append(contact)

    def on_collision_exit(self, other):
        self.append(("exit", other))

    def on_trigger_enter(self, other):
        self.append(("trigger_enter", other))

    def on_trigger_exit(self, other):
        self.append(("trigger_exit", other))


def listen(entity):
    return entity.body.add_listener(Log())
