"""Rigid bodies on Box2D: ``entity.add_component(CircleBody())``."""

from bee_web.physics.body import Body
from bee_web.physics.category import Category
from bee_web.physics.compound import CompoundBody
from bee_web.physics.joint import Joint
from bee_web.physics.joints import (
    DistanceJoint,
    DragJoint,
    PrismaticJoint,
    RevoluteJoint,
    WeldJoint,
    WheelJoint,
)
from bee_web.physics.physics import Physics
from bee_web.physics.shapes import (
    BoxBody,
    CapsuleBody,
    ChainBody,
    CircleBody,
    PolygonBody,
    RectangleBody,
)
from bee_web.physics.touches import Contact

__all__ = [
    "Body",
    "BoxBody",
    "CapsuleBody",
    "Category",
    "ChainBody",
    "CircleBody",
    "CompoundBody",
    "Contact",
    "DistanceJoint",
    "DragJoint",
    "Joint",
    "Physics",
    "PolygonBody",
    "PrismaticJoint",
    "RectangleBody",
    "RevoluteJoint",
    "WeldJoint",
    "WheelJoint",
]
