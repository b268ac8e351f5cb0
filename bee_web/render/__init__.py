"""Drawing: the passes, the retained display list, the camera and the built-in looks."""
