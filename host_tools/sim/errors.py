"""The ways in which a simulated run stops."""

from typing import NoReturn

from host_tools.errors import UserError


class ExpectationError(UserError):
    """The report disagrees with an `expect` line."""

    exit_status = 1


class ImpossibleError(UserError):
    """A script asks for something that cannot happen at a table."""

    exit_status = 2


class BoardError(UserError):
    """The firmware crashed, hung or broke a rule of the hardware."""

    exit_status = 3


class PowerCut(Exception):
    """An armed power cut has fallen due in a flash operation."""


class RuleViolation(BaseException):
    """The firmware broke a rule of the hardware. Not an Exception, so the firmware's handlers let it by."""


class Rules:
    """Where the models report a broken rule. It remembers the first, whatever becomes of the exception."""

    def __init__(self) -> None:
        self.broken: str | None = None

    def fail(self, what: str) -> NoReturn:
        self.broken = self.broken or what
        raise RuleViolation(what)
