"""The cameras that a scene or an engine has besides its main one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bee_web.errors import suggests_keywords
from bee_web.render.view.camera import Camera, CameraBinding

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from bee_web.render.view.camera import Paintable


class CameraOwner:
    """A mixin of ``Scene`` and ``Engine``."""

    _added_cameras: tuple[Camera, ...] = ()
    _tether: CameraBinding

    @property
    def cameras(self) -> Sequence[Camera]:
        """The cameras that ``add_camera`` made, in the order in which they are drawn."""
        return self._added_cameras

    @suggests_keywords
    def add_camera(
        self,
        viewport: Sequence[float] | None = None,
        layers: Iterable[str] | None = None,
        target: Paintable | None = None,
        effects: Iterable[Any] = (),
    ) -> Camera:
        """Show the world once more, in ``(x, y, width, height)`` of the screen or of a ``Surface``.

        ``layers`` names the passes that it draws; None is all of them.
        """
        camera = Camera()
        camera.viewport, camera.layers, camera.target = viewport, layers, target
        if effects:
            camera.effects = effects
        camera._screen, camera._is_added = self._tether.camera._screen, True
        owner: Any = self
        CameraBinding(camera, owner)
        self._added_cameras += (camera,)
        return camera

    def remove_camera(self, camera: Camera) -> None:
        """Take away a camera that ``add_camera`` made, and stop its actions."""
        if camera not in self._added_cameras:
            raise ValueError(f"That camera is not one that this {type(self).__name__} has added.")
        self._added_cameras = tuple(each for each in self._added_cameras if each is not camera)
        if camera._binding is not None:
            camera._binding.end()

    def _splits_name_tags(self) -> bool:
        """Whether any of its cameras has name tags to clip, hide or cover."""
        main = self._tether.camera
        if self._added_cameras or main._viewport is not None or main._target is not None:
            return True
        return main._veil is not None or main._layers is not None or bool(main._hidden_layers)
