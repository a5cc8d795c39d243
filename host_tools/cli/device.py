"""The commands that look after a board. Each imports its work on demand, as `dict` loads this file too."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from host_tools import board_files
from host_tools.cli.output import is_standard_output, names_a_folder
from host_tools.cli.terminal_owner import TerminalOwner
from host_tools.dictionary.options import BuildOptions
from host_tools.dictionary.report import counted, printable
from host_tools.errors import UserError

if TYPE_CHECKING:
    from host_tools.device.board import Board
    from host_tools.device.link import Link
    from host_tools.device.words import InForce
    from host_tools.dictionary.build import Dictionary

_FILE = click.Path(path_type=Path, readable=False)

port_option = click.option(
    "--port", metavar="PORT", help="The board's serial port or serial number. [default: the only Pico]"
)
_in_place_option = click.option(
    "--in-place",
    is_flag=True,
    expose_value=False,
    help="Not needed: where old and new do not fit together, the old is backed up and removed first.",
)


@contextmanager
def _before_any_change() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        click.echo("\nNothing was sent, so the dictionary that the board had is still in force.", err=True)
        raise


@contextmanager
def _changing(link: "Link") -> Iterator["Board"]:
    """Stop the game for a change of files. If Ctrl-C cuts that short, say how it has left the board."""
    from host_tools.device import words
    from host_tools.device.board import Board, stopped

    with ExitStack() as stack:
        with _before_any_change():
            board = stack.enter_context(stopped(link, TerminalOwner()))
        try:
            yield board
        except KeyboardInterrupt:
            click.echo("\nStopping. Run the same command again to finish it.", err=True)
            with suppress(UserError):
                left = Board(link, TerminalOwner(err=True))
                left.prepare()
                firmware = "" if left.firmware_version() else " The board has no firmware."
                click.echo(f"The dictionary in force: {words.in_force(left)}.{firmware}", err=True)
            raise


@click.command()
@port_option
@_in_place_option
def install(port: str | None) -> None:
    """Put the firmware on a Pico that has MicroPython, or upgrade it.

    Takes a backup first, and leaves tiles, settings, records and your dictionary as they are. A board with
    the frozen image gets the word files, if it lacks them.
    """
    from host_tools.device import installation
    from host_tools.device.board import connected

    with connected(port) as link:
        with _changing(link) as board:
            installation.install(board)
        _see_game_start(board)


def _see_game_start(board: "Board") -> None:
    from host_tools.device import console, installation

    if board.interpreter.is_pico_w:
        click.echo(f"Warning: {installation.PICO_W_ADVICE}")
    if console.report(board.link, console.START_PATIENCE_S):
        click.echo("The game is running.")
    else:
        click.echo(
            "The game has not answered since the restart. Unplug the board and plug it in again; "
            "`scrabble-up status` shows any crash.",
            err=True,
        )


@click.argument("lists", metavar="LIST-OR-FILE...", nargs=-1, type=_FILE)
@click.option(
    "--default", "to_default", is_flag=True, help="Use the default dictionary, or with options a part."
)
@click.option(
    "--add", is_flag=True, help="Add the words to the board's dictionary, keeping its name and set."
)
@port_option
@_in_place_option
def flash(
    lists: tuple[Path, ...],
    to_default: bool,
    add: bool,
    port: str | None,
    options: BuildOptions,
) -> None:
    """Put a word list, or a compiled dictionary, on the board.

    It reads whatever `dict build` reads, and replaces the board's dictionary unless you give --add. One of
    your own is backed up first.
    """
    from host_tools.device import contents, owners_data, words
    from host_tools.device.board import connected
    from host_tools.device.saves import OWNERS_DICTIONARY
    from host_tools.dictionary.build import build_dictionary

    if bool(lists) == to_default:
        raise click.UsageError("Give either a word list or --default.")
    if add and to_default:
        raise click.UsageError("--add takes a word list, not --default.")
    if to_default and options != BuildOptions():
        lists = (board_files.word_files()["/default.trie"],)

    def build(base: bytes | None) -> "Dictionary":
        built = build_dictionary(lists, options, base)
        built.tile_set.check_fits_board()
        click.echo(built.summary)
        return built

    with _before_any_change():
        built = build(None) if lists and not add else None
    with connected(port) as link, _changing(link) as board:
        old = words.in_force(board)
        if add:
            built = build(owners_data.dictionary_to_add_to(board))
        try:
            if built:
                kept = owners_data.flash_dictionary(board, built.data)
            else:
                kept = owners_data.use_default_dictionary(board)
        except owners_data.NoRoomError as error:
            raise UserError(f"{error} {_how_to_fit(error.length, add)}") from None
        if built:
            verb = "now has" if kept else "already has"
            click.echo(f"The board {verb} {printable(built.name)}, {counted(built.count, 'word')}.")
        else:
            click.echo("The board has the default dictionary.")
        had_own = kept and contents.dictionary_name(kept.backup.files)
        if kept and old.name is not None and not add and (built or had_own):
            source = contents.typed_path(kept.path) if kept.path and had_own else "--default"
            option = words.option_to_fit(board, kept.backup.files[OWNERS_DICTIONARY] if had_own else None)
            is_far_shorter = built is not None and 2 * built.count < old.words
            _tell_replaced(old, _way_back(source, option), is_far_shorter)
        if board.firmware_version() is None:
            click.echo("It has no firmware yet: run `scrabble-up install`.")


def _how_to_fit(length: int | None, is_adding: bool) -> str:
    if not length:
        return "Use a shorter list, or remove other programs' files with mpremote."
    if not is_adding:
        return f"With --max-length {length} it fits."
    return (
        f"With --max-length {length} it fits, but --add shortens only the added list. So first flash the "
        "board's own list, a backup of it, or --default, with that option."
    )


def _way_back(source: str, option: str | None) -> str:
    back = f"`scrabble-up dict flash {source}{option or ''}` goes back"
    if option is None:
        return f"{back}, once you have made room with mpremote"
    return f"{back}, as far as there is room" if option else back


def _tell_replaced(old: "InForce", back: str, is_far_shorter: bool) -> None:
    if not is_far_shorter:
        click.echo(f"It replaces {old}. {back}.")
    else:
        click.echo(
            f"Warning: it replaces {old}, and the board accepts those no longer. {back}. To add "
            "words to those, go back and then flash your list with --add."
        )


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@port_option
def status(as_json: bool, port: str | None) -> None:
    """Show the board's versions, space, tiles, dictionary and crashes."""
    from host_tools.device.board import connected, stopped
    from host_tools.device.status import describe, read_status

    with connected(port) as link, stopped(link, TerminalOwner(err=True)) as board:
        found = read_status(board)
    click.echo(json.dumps(found) if as_json else describe(found))


@click.command()
@click.argument("file", required=False, default=".")
@port_option
def backup(file: str, port: str | None) -> None:
    """Save tiles, settings, records and your dictionary in one file.

    Without FILE, or given a folder, the name has the date and time. A file in the way is kept, as NAME.old-1.
    """
    from host_tools.device import backup_file, backups, contents, inventory
    from host_tools.device.board import connected, stopped

    path = Path(file)
    if names_a_folder(file):
        path.mkdir(parents=True, exist_ok=True)
        path /= backups.dated_name()
    if not path.exists() and not os.access(path.parent, os.W_OK):
        raise UserError(f"cannot write {path}: its folder is missing, or is not yours to write in.")
    with connected(port) as link, stopped(link, TerminalOwner(err=True)) as board:
        taken = backups.take(board)
    is_piped = is_standard_output(path)
    if displaced := backup_file.save(taken, path):
        click.echo(f"The file that had that name is now {displaced}", err=is_piped)
    click.echo(f"Backed up {contents.summary(taken.files)} to {path}", err=is_piped)
    if damaged := contents.damaged(taken):
        click.echo(f"Damaged on the board: {inventory.listed(damaged)}. Keep earlier backups.", err=is_piped)
    if altered := contents.altered(taken):
        click.echo(inventory.remedy(altered), err=is_piped)


@click.command()
@click.argument("file", type=_FILE)
@port_option
@_in_place_option
def restore(file: Path, port: str | None) -> None:
    """Put a backup's data back on the board.

    What the board held is backed up first. A blank Pico gets the firmware too. A dictionary or old games
    that there is no room for are left out, and named.
    """
    from host_tools.device import backup_file, contents, owners_data
    from host_tools.device.board import connected

    loaded = backup_file.load(file)
    with connected(port) as link:
        with _changing(link) as board:
            restored = owners_data.restore(board, loaded)
            click.echo("\n".join(contents.account_of_restore(board, file, loaded, restored)))
        if restored.got_firmware:
            _see_game_start(board)
