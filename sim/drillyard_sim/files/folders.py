"""Where the shipped scenarios are. This module is light, so that the window can open first."""

from pathlib import Path


def scenarios_folder() -> Path:
    # A checkout comes first, because an editable install's packaged copy goes stale.
    package = Path(__file__).parents[1]
    checkout = package.parents[1]
    in_checkout = package.parent.name == "sim" and (checkout / "scenarios").is_dir()
    return checkout / "scenarios" if in_checkout else package / "_scenarios"


def shipped_files(folder: str, suffix: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((scenarios_folder() / folder).glob(f"*{suffix}"))}


def shipped_scenarios() -> dict[str, Path]:
    return shipped_files("", ".toml")


def shipped_courses() -> dict[str, Path]:
    return shipped_files("courses", ".toml")
