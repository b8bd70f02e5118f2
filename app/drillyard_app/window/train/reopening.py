"""Going on with a run from its file."""

import contextlib
import os
from pathlib import Path

from drillyard_app.window import busy
from drillyard_app.window.train.run_shelf import Claim
from drillyard_app.window.train.session import Session
from drillyard_sim.errors import UserError
from drillyard_sim.files import runs

_READING = "Reading the run"


def resume_latest(session: Session) -> None:
    """Go on with the newest run that no other window has open."""
    busy.uninterrupted("", session.shelf.tidy)
    if claim := session.shelf.claim_latest():
        dialogs = session.services.dialogs
        dialogs.attempt("Can't continue the last run", lambda: _resume(session, claim))


def open_run(session: Session, path: Path) -> None:
    """One of the player's own goes on in its file. Any other is left as it is."""

    def resume() -> None:
        if session.shelf.holds(path):
            _resume(session, session.shelf.claim(path))
        else:
            run = busy.cancellable(_READING, runs.load_run, path)
            session.continue_run(run._replace(desk=run.desk.shareable()), None)

    if path.resolve() != session.autosave.claim.path.resolve():
        dialogs = session.services.dialogs
        session.protect_training(lambda: dialogs.attempt("Can't open that run", resume))


def _resume(session: Session, claim: Claim) -> None:
    try:
        run, stood_in = busy.cancellable(_READING, runs.load_newest_intact, claim.path)
        session.continue_run(run, claim)
    except UserError:
        claim.release()
        raise
    if stood_in:
        session.services.announce("The newest autosave was damaged, so this is the one before it")
    elif run.past:
        with contextlib.suppress(OSError):
            os.utime(claim.path)  # which makes it the one for the next launch
            session.autosave.mark_saved()
