"""Actions: descriptions of change over time, which entities run."""

from bee_web.actions.action import Action
from bee_web.actions.easing import EASINGS
from bee_web.actions.groups import Loop, Sequence, Spawn
from bee_web.actions.running import RunningAction
from bee_web.actions.timed import (
    CallFunc,
    Delay,
    FadeIn,
    FadeOut,
    FadeTo,
    MoveBy,
    MoveTo,
    RotateBy,
    RotateTo,
    ScaleBy,
    ScaleTo,
    Tween,
)
from bee_web.actions.transitions import Fade, Slide

__all__ = [
    "EASINGS",
    "Action",
    "CallFunc",
    "Delay",
    "Fade",
    "FadeIn",
    "FadeOut",
    "FadeTo",
    "Loop",
    "MoveBy",
    "MoveTo",
    "RotateBy",
    "RotateTo",
    "RunningAction",
    "ScaleBy",
    "ScaleTo",
    "Sequence",
    "Slide",
    "Spawn",
    "Tween",
]
