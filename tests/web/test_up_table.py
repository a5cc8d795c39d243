"""Hands in Scrabble Up, against the real firmware. The words are the rulebook's examples."""

import base64

import pytest

from host_tools.errors import UserError
from host_tools.web.up_table import TILES
from tests.web.sitting import Sitting, replayed


def open_round(table, right="E1 E2 L1 D1 S1 T1", starter="W1"):
    table.put("A", "O1 U1 R1 P1 C1 V1")
    table.put("B", right)
    table.put("B", starter)
    table.put("A", "H1")
    table.await_phase("think")


def test_a_deal_and_a_draw_are_one_action_each():
    with Sitting() as table:
        table.click("Deal")
        table.await_phase("draw")
        assert [sum(letter in "AEIOU" for letter in table.letters(side)) for side in "AB"] == [2, 2]
        table.click("Draw")
        table.await_phase("think")
        assert table.report["heights"] == {"A": 7, "B": 7}
        assert (len(TILES), table.scene.view()["table"]["pile"]) == (45, 31)


def test_a_typed_word_is_called_moved_challenged_undone_and_replayed():
    with Sitting("points") as table:
        open_round(table)
        table.send("noise", percent=5)
        with pytest.raises(UserError, match="no spare L on Amber's track"):
            table.send("word", side="A", word="well")
        table.send("word", side="B", word="hour")
        table.wait(500)
        table.send("word", side="A", word="Wlds")
        table.wait(9000)
        assert (table.report["phase"], table.report["first_caller"]) == ("roll", "B")
        assert table.letters("A") == "OURPCVH"

        table.click("Take back Blue's tiles")
        table.click("Challenge Amber")
        table.until(lambda: table.prompt["text"] == "Those tiles spell: HOUR")
        table.click("It stands")
        assert (table.letters("A"), table.report["points"]) == ("PCV", {"A": 0, "B": 7})
        assert table.scene.view()["table"]["sides"]["A"]["is_taken_back"]

        table.click("Undo round")
        table.click("Move the tiles")
        table.await_phase("think")
        assert (sorted(table.letters("A")), table.scene.hands.marble_progress) == (sorted("OURPCVH"), 0)
        assert table.scene.table.rack("B")[0] == "H1"

        script = table.board.script()
        assert replayed(script) == table.board.simulation.report()


def test_a_blank_starting_tile_is_used_and_the_boards_word_is_one_action():
    with Sitting(opponent=4, marble_ms=10_000) as table:
        open_round(table, starter="?1")
        table.send("word", side="A", word="SLED")
        table.click("Move its tiles")
        word = table.report["board_word"]
        table.until(lambda: "Next round" in table.offers())
        assert "SLED" in table.report["words"]["A"]
        assert "?1" in table.tracks["A"]
        assert word in table.report["words"]["B"]


def test_a_starting_tile_on_the_top_square_is_swapped():
    with Sitting() as table:
        open_round(table)
        while len(table.tracks["B"]) < 19:
            table.click("Nobody has a word")
            table.until(lambda: table.report["heights"]["B"] == len(table.tracks["B"]))
        tops = [table.tracks[side][-1] for side in "AB"]
        table.click("Nobody has a word")
        table.until(lambda: table.report["round"] == 14)
        assert table.report["heights"] == {"A": 19, "B": 19}
        assert not set(tops) & {*table.tracks["A"], *table.tracks["B"]}


def test_a_tile_that_the_board_misses_is_fetched_from_the_pile():
    with Sitting() as table:
        open_round(table)
        table.send("move", tile="E1", to=None)
        table.click("Move the tiles")
        table.until(lambda: not table.report["advice"])
        assert table.tracks["B"][-1] == "E1"


def test_the_view_is_what_the_chips_put_out():
    with Sitting() as table:
        open_round(table)
        table.wait(500)
        table.scene.view()
        table.send("press", button="A")
        table.wait(400)
        view, circuit = table.scene.view(), table.board.simulation.circuit
        bits = f"{int.from_bytes(base64.b64decode(view['display'])):08192b}"
        assert [bit == "1" for bit in bits] == [lit for row in circuit.display.pixels for lit in row]
        assert "1" in bits
        assert [hertz for _, hertz, _ in view["sound"] if hertz] == [659]
        table.send("power", to="off")
        table.wait(50)
        view = table.scene.view()
        assert not any(view["leds"]) and not any(base64.b64decode(view["display"]))
