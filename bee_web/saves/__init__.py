"""What a game keeps between visits."""

from bee_web.saves.store import SaveProblem, Saves, preset_saves, stored_saves

__all__ = ["SaveProblem", "Saves", "preset_saves", "stored_saves"]
