"""A project as a zip for itch.io, made by the same code as ``bee-web build``."""

from __future__ import annotations

from pathlib import Path

__all__ = ["export_site"]


def export_site(game_folder: str, runtime_folder: str, target: str) -> str | None:
    """Write the zip to ``target``. Returns None, or what its author must put right."""
    from bee_web import bundle

    folder = Path(game_folder)
    runtime = {path.name: path.read_bytes() for path in Path(runtime_folder).iterdir()}
    try:
        files, config = bundle.read_game(folder), bundle.config_of(folder)
        if errors := bundle.syntax_errors(files):
            return "\n".join(errors)
        if lost := _imported_but_left_out(folder, files):
            return (
                f"The game imports {lost[0]}, but a file with a test's name is left out of a "
                "built game, and so is one that 'exclude' lists. Give it another name."
            )
        if config.dependencies:
            return (
                f"The playground cannot fetch {', '.join(config.dependencies)}. "
                "Download the project's folder, and use 'bee-web build' on it."
            )
        Path(target).write_bytes(bundle.zip_site(bundle.build_site(files, runtime, config)))
    except bundle.BuildError as error:
        return str(error)
    return None


def _imported_but_left_out(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Run has all of a project's files, so nothing else would tell that the build lacks these."""
    from bee_web.bundle.sources import imported_modules

    paths = (f"{module.replace('.', '/')}.py" for module in sorted(imported_modules(files)))
    return [path for path in paths if path not in files and (folder / path).is_file()]
