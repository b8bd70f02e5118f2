"""Long lists, of which only the rows in view are drawn."""

from collections.abc import Iterator

from imgui_bundle import imgui


def rows_in_view(count: int, height: float) -> Iterator[int]:
    """Draw each before asking for the next."""
    clipper = imgui.ListClipper()
    clipper.begin(count, height)
    while clipper.step():
        yield from range(clipper.display_start, clipper.display_end)
