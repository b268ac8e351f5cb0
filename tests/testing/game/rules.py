SPEED = 60
visits = []


class BoomError(ValueError):
    pass


def explode():
    raise BoomError("the hero blew up")
