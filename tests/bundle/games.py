"""Folders for the tests of what ships."""

import io
import zipfile


def write_game(root, files, settings=""):
    """Write ``files``, an empty ``main.py`` unless they have one, and the lines of settings."""
    files = {"main.py": "", "pyproject.toml": f"[tool.bee-web]\n{settings}", **files}
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def key_text(kind="OPENSSH "):
    """Put together here, so that no scanner takes this file for a key."""
    return f"-----BEGIN {kind}PRIVATE" + " KEY-----\nbm90IGEga2V5\n"


def wheel(name, source, requires=""):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        info = f"{name}-1.0.dist-info"
        archive.writestr(f"{name}.py", source)
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{requires}"
        archive.writestr(f"{info}/METADATA", metadata)
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/RECORD", "")
    return buffer.getvalue()
