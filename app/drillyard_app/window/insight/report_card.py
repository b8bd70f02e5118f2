"""A team's results in the standard drills, beside those of its previous save."""

from collections.abc import Callable, Mapping
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.places import home_folder
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import fill, paint
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_sim.files.teams import load_team
from drillyard_sim.files.versions import earlier_versions
from drillyard_sim.insight.papers import BEFORE, NOTABLE, NOW, card_papers
from drillyard_sim.insight.sitting import Paper, Sitting
from drillyard_sim.jobs.job import Job

_COLUMN = 48.0


def version_before(path: Path) -> Path | None:
    return next(iter(earlier_versions(path)), None)


def draw_start(
    ui: Widgets, name: str, tip: str, sitting: Sitting | None, enabled: bool = True
) -> bool:
    """A button that starts a sitting, and that stops it while it runs."""
    if sitting and sitting.is_running and not sitting.only_recall:
        progress = f"{len(sitting.results)} of {len(sitting.papers)} done. Stop"
        text = progress if sitting.papers else "Starting. Stop"
        if ui.button(f"Stop: {name}", "Keep the results so far", text=text, width=FULL_WIDTH):
            sitting.stop()
        return False
    pressed = ui.button(name, tip, icon=icons.ICON_FA_PLAY, width=FULL_WIDTH, enabled=enabled)
    if sitting and sitting.problem:
        ui.warning(sitting.problem)
    return pressed


class ReportCard:
    def __init__(self) -> None:
        self.sitting: Sitting | None = None

    def start(self, plan: Callable[[], Mapping[Paper, Job]], *, only_recall: bool = False) -> None:
        self.close()
        self.sitting = Sitting(plan, home_folder() / "report-cards", only_recall=only_recall)

    def start_on_file(self, path: Path, *, only_recall: bool = False) -> None:
        self.start(
            lambda: card_papers(load_team(path), version_before(path)), only_recall=only_recall
        )

    def close(self) -> None:
        if self.sitting:
            self.sitting.stop()
        self.sitting = None

    def draw(self, ui: Widgets, caption: str = "Success rate") -> bool:
        """Returns whether the player asks for the drills to be run."""
        sitting = self.sitting
        ui.heading(icons.ICON_FA_CLIPBOARD_CHECK, "Report card")
        is_final = sitting is not None and sitting.only_recall and sitting.is_complete
        tip = "Test the team, frozen, in every standard drill. It runs in the background."
        asked = not is_final and draw_start(ui, "Run the drills", tip, sitting)
        with ui.font(theme.SMALL):
            if sitting and sitting.papers and (sitting.results or not sitting.only_recall):
                _draw_table(ui, sitting, caption)
            else:
                ui.paragraph(
                    "See what it can do, and what it has forgotten since its previous save."
                )
        return asked


def _draw_table(ui: Widgets, sitting: Sitting, caption: str) -> None:
    compares = any(column == BEFORE for _, column in sitting.papers)
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 1)
    header = ui.reserve(16)
    ui.register("Report card", "Success on unseen layouts: of the previous save, and of this team")
    paint(caption, header.inset(right=2 * _COLUMN), theme.MUTED)
    paint("Before" * compares, header.inset(right=_COLUMN), theme.MUTED, align=1)
    paint("Now", header, theme.MUTED, align=1)
    for drill in dict.fromkeys(drill for drill, _ in sitting.papers):
        results = (sitting.results.get((drill, column)) for column in (BEFORE, NOW))
        before, now = (result.success_rate if result else None for result in results)
        change = 0.0 if before is None or now is None else now - before
        ink, arrow, tip = theme.TEXT, "", f"{drill}, on unseen layouts"
        if change <= -NOTABLE:
            ink, arrow, tip = (
                theme.NEGATIVE,
                icons.ICON_FA_CARET_DOWN,
                f"{tip}: it is forgetting this",
            )
        elif change >= NOTABLE:
            ink, arrow, tip = theme.ACCENT, icons.ICON_FA_CARET_UP, f"{tip}: it has improved"
        row = ui.reserve(18)
        ui.register(f"Drill: {drill}", tip)
        name = row.inset(right=2 * _COLUMN - 10)
        fill(name, theme.WELL, 3)
        if now:
            fill(name.left_strip(name.width * now), theme.faded(theme.ACCENT, 0.25), 3)
        paint(drill, name.inset(left=5))
        if compares:
            ui.write(_percent(before), row.inset(right=_COLUMN), theme.MUTED, align=1)
        ui.write(f"{arrow} {_percent(now)}", row, ink, align=1)
    imgui.pop_style_var()
    if not compares:
        ui.reserve(0)
        ui.paragraph("There is no previous save to compare with.")


def _percent(rate: float | None) -> str:
    return "…" if rate is None else f"{rate:.0%}"
