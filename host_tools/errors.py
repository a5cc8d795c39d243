"""The one kind of error that the command line shows without a traceback."""


class UserError(Exception):
    """Something that the user can put right. The message names the cause and says what to do next."""

    exit_status = 1
