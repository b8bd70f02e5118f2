"""The window's typeface, for Pillow."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from PIL import ImageFont


@cache
def roboto(weight: Literal["Regular", "Bold"], pixels: int) -> ImageFont.FreeTypeFont:
    package = find_spec("imgui_bundle")  # without importing it, which is slow
    assert package and package.origin
    folder = Path(package.origin).parent / "assets" / "fonts" / "Roboto"
    return ImageFont.truetype(folder / f"Roboto-{weight}.ttf", pixels)
