"""Where the shaders, the theme and the shipped teams are."""

from pathlib import Path


def assets_folder() -> Path:
    """The checkout's `assets/`, so that edits show at once, or else the wheel's copy."""
    package = Path(__file__).resolve().parent
    checkout = package.parent.parent
    if package.parent.name == "app" and (checkout / "assets").is_dir():
        return checkout / "assets"
    return package / "_assets"
