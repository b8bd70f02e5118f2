"""The one error that is shown to players."""


class UserError(Exception):
    """Something that the user can put right. Its message is complete, and needs no traceback."""
