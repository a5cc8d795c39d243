"""What a table does with a game that is over, or that it gives up."""

from host_tools.soak.up import steps
from host_tools.soak.up.answers import rest
from host_tools.soak.up.players import SLOWEST_MS, Players
from host_tools.soak.up.slips.catalogue import goes_on, instead_of, is_plain_to_see, people_only
from host_tools.soak.up.truth import SIDES


class NewGame(Exception):
    """The table has dealt again."""


def _clear_away(players: Players) -> None:
    with players.judge.muddle():
        players.clear()
    players.floor.clear()  # a tile put on a cleared track would begin the next deal


def deal_again(players: Players) -> None:
    players.judge.stir()
    players.judge.former_winner, players.judge.shown_winner = players.truth.winner() or "none", None
    players.new_game()
    steps.deal(players)


@instead_of(steps.end)
def cleared_in_the_countdown(players: Players) -> None:
    steps.await_win(players, or_countdown=True)
    players.board.wait(players.between(300, 4000))
    _clear_away(players)
    steps.end(players)


@instead_of(steps.end)
def cleared_with_the_power_off(players: Players) -> None:
    steps.await_win(players, or_countdown=players.odds(0.5))
    players.board.wait(players.between(1000, 4000))
    players.power_off()
    _clear_away(players)
    players.power_on()
    steps.end(players)


def _too_slow(players: Players) -> str | None:
    """Return a side that could have had a word, but has neither pressed nor taken a tile."""
    idle = [side for side in SIDES if side not in players.round.pressed and not players.round.words[side]]
    return idle[0] if idle and people_only(players) else None


@instead_of(steps.end, _too_slow, unseen=True)
def word_with_no_button_taken_after_the_countdown(players: Players) -> None:
    side = _too_slow(players) or ""
    steps.end(players)
    with players.judge.muddle():
        players.board.together(players.carrying(side, steps.find_word(players, side)))
        players.board.wait(8000)


@instead_of(steps.end)
def button_held_after_clearing(players: Players) -> None:
    steps.end(players)
    _clear_away(players)
    players.board.wait(players.between(1500, 4000))
    players.do(f"hold {players.either_side()}")
    players.board.wait(7000)


@instead_of(steps.end)
def dealt_again_with_the_power_off(players: Players) -> None:
    steps.end(players)
    players.board.wait(1000)
    players.power_off()
    players.clear()
    deal_again(players)
    players.power_on()
    raise NewGame


@instead_of(steps.end, lambda players: not players.dead)
def dealt_again_at_once(players: Players) -> None:
    steps.await_win(players, or_countdown=players.odds(0.5))
    players.board.wait(players.between(300, 4000))
    with players.judge.muddle():
        players.clear()
        players.board.wait(players.between(700, 4000))
        deal_again(players)
    raise NewGame


@instead_of(steps.review, is_plain_to_see, goes_on, lambda players: players.round.number > 1)
def game_given_up_for_a_new_one(players: Players) -> None:
    with players.judge.muddle():
        rest(players, SLOWEST_MS)
        players.clear()
        deal_again(players)
        steps.insist(players, "new-game")
    raise NewGame
