"""Whole games, scored independently, on a board with a bad radio, a bad bus and bouncing switches."""

import json
import random

from tests.default_words import default_word_list
from tests.oracle.generator import Options, generate
from tests.speedy import match as speedy

_BURST_CHANCE = 0.15


def spoil(session, chance, noise_percent):
    """Add the lasting faults that go with this much noise. At 0% the radio and the bus are sound."""
    session.do(*(f"fault bounce {switch} 30" for switch in ("A", "B", "ok")))
    session.do(*(f"fault bounce {beam} 100" for beam in ("start", "finish")))
    if noise_percent:
        session.do(
            f"noise {noise_percent}",
            f"fault neighbour all {noise_percent // 2}{chance.choice(['', ' mangled'])}",
            f"fault bit-flips {noise_percent / 1000}",
            f"fault slide {chance.choice([0, 40, 80])}",
        )


def play_spoilt(session, script, seed, noise_percent):
    """Play a generated game. Where it expects something, the players wait for the board."""
    chance = random.Random(f"radio {seed}")
    first, *lines = script.splitlines()
    session.do(first, f"wrap {chance.randrange(500, 20_000)}")
    spoil(session, chance, noise_percent)
    for line in lines:
        if not line.startswith("expect "):
            session.do(line)
            continue
        if noise_percent and chance.random() < _BURST_CHANCE:
            session.do("fault burst 1000", "wait 1200")
        session.settle_on(json.loads(line.removeprefix("expect ")))
    _count_game(session)


def _count_game(session):
    flash = session.simulation.flash
    session.counts.update(games=1, erases=sum(flash.erase_counts), worst_block=max(flash.erase_counts))


def speedy_scrabble(session, seed, noise_percent, power_cut_chance=0.0):
    """Even seeds have two players and odd ones four."""
    hands = PatientHands(session, random.Random(f"radio {seed}"), noise_percent)
    options = speedy.Options(noise_percent, power_cut_chance)
    speedy.Match(seed, 4 if seed % 2 else 2, options, hands).play()
    _count_game(session)


class PatientHands:
    """Stands in for the simulation in a match. Waits for a slow verdict, and enters a word again if asked."""

    def __init__(self, session, chance, noise_percent):
        self.report = session.report
        self._session = session
        self._spoil = lambda: spoil(session, chance, noise_percent)
        self._is_noisy = noise_percent > 0
        self._tap = None  # the latest, until it is answered. The board tries a token's word again by itself.

    def _enter_again(self, report):
        if not (self._is_noisy and self._tap and "Cannot read the word" in report["screen"]):
            return False
        self._session.do(self._tap, "wait 50")
        self._tap = None
        return True

    def run(self, text):
        for line in text.splitlines():
            if line.startswith("expect "):
                self._session.settle_on(json.loads(line.removeprefix("expect ")), self._enter_again)
                self._tap = None
            elif line.startswith("noise "):
                self._spoil()
            elif line.startswith(("press ", "hold ")):
                self._session.do(line, "wait 50")  # two presses of a bouncing button need a gap
                self._tap = line if line in ("press A", "press B") else None
            else:
                self._session.do(line)


def scrabble_up(session, seed, noise_percent, power_cut_chance=0.0):
    # The players allow no extra time for noise, so that the board's waits can be counted.
    options = Options(power_cut_chance=power_cut_chance)
    play_spoilt(session, generate(seed, default_word_list(), options).script, seed, noise_percent)
