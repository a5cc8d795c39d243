"""Expected values are from ISO/IEC 14443-3 and NXP's NTAG213 data sheet."""

import pytest

from host_tools.sim import tiles
from host_tools.sim.chips.crc import with_crc
from host_tools.sim.chips.tag import Tag

UID = bytes.fromhex("04112233445566")


def ask(tag, frame_hex, last_bits=0):
    reply = tag.respond(bytes.fromhex(frame_hex), last_bits)
    return reply and reply.data.hex(" ")


def ask_with_crc(tag, frame_hex):
    return ask(tag, with_crc(bytes.fromhex(frame_hex)).hex())


def active_tag():
    tag = Tag(UID)
    ask(tag, "52", 7)
    ask(tag, "30 00 02 a8")
    return tag


@pytest.mark.parametrize(
    ("data", "crc"),
    [("0000", "a01e"), ("1234", "26cf"), ("5000", "57cd"), ("3004", "26ee"), (b"123456789".hex(), "05bf")],
)
def test_crc_a(data, crc):
    assert with_crc(bytes.fromhex(data)).hex() == data + crc


def test_two_level_selection_then_read():
    tag = Tag(UID)
    assert ask(tag, "52", 7) == "44 00"
    assert ask(tag, "93 20") == "88 04 11 22 bf"
    assert ask(tag, "93 70 88 04 11 22 bf b3 f9") == "04 da 17"
    assert ask(tag, "95 20") == "33 44 55 66 44"
    assert ask(tag, "95 70 33 44 55 66 44 ec a3") == "00 fe 51"
    assert ask(tag, "30 00 02 a8") == "04 11 22 bf 33 44 55 66 44 48 00 00 e1 10 12 00 48 ae"


@pytest.mark.parametrize(
    ("uid", "atqa", "levels"),
    [
        ("01020408", "04 00", ["01 02 04 08 0f"]),
        ("04010203040506070809", "84 00", ["88 04 01 02 8f", "88 03 04 05 8a", "06 07 08 09 00"]),
    ],
)
def test_short_and_long_uids(uid, atqa, levels):
    tag = Tag(bytes.fromhex(uid))
    assert ask(tag, "26", 7) == atqa
    for code, level in zip(("93", "95", "97"), levels, strict=False):
        assert ask(tag, code + "20") == level
        assert ask_with_crc(tag, code + "70" + level) == ("00 fe 51" if level is levels[-1] else "04 da 17")


def test_a_resting_tag_answers_every_second_request():
    tag = Tag(UID)
    assert [ask(tag, "52", 7) for _ in range(4)] == ["44 00", None, "44 00", None]


def test_a_halted_tag_wakes_only_for_wupa_and_falls_back_to_halt():
    tag = active_tag()
    assert ask(tag, "50 00 57 cd") is None
    assert [ask(tag, request, 7) for request in ("26", "52", "26", "26")] == [None, "44 00", None, None]
    tag.lose_power()
    assert ask(tag, "26", 7) == "44 00"


def test_a_request_of_eight_bits_is_no_request():
    assert ask(Tag(UID), "52") is None


def test_a_wrong_prefix_leaves_it_ready_and_a_bad_select_does_not():
    tag = Tag(UID)
    ask(tag, "52", 7)
    assert ask(tag, "93 30 89") is None
    assert ask(tag, "93 30 88") == "04 11 22 bf"
    assert ask(tag, "93 70 88 04 11 22 bf b3 f8") is None
    assert ask(tag, "93 20") is None


def test_a_clone_has_no_read():
    tag = Tag(UID, clone=True)
    ask(tag, "52", 7)
    assert ask(tag, "30 00 02 a8") is None
    assert ask(tag, "26", 7) == "44 00"


def test_memory_commands():
    tag = active_tag()
    assert ask(tag, "60 f8 32").startswith("00 04 04 02 01 00 0f 03")
    assert ask_with_crc(tag, "3a 04 05").startswith("01 03 a0 0c 34 03 00 fe")
    assert tag.respond(bytes.fromhex("a204010203047857"), 0)[:2] == (b"\x0a", 4)
    assert ask(tag, "30 04 26 ee").startswith("01 02 03 04")
    assert ask_with_crc(tag, "30 2c").startswith("00 00 00 00 04 11 22 bf")
    ask_with_crc(tag, "a2 03 00 00 00 0f")
    assert ask_with_crc(tag, "30 03").startswith("e1 10 12 0f")
    assert ask_with_crc(tag, "30 2d") == "00"
    assert ask(active_tag(), "30 04 26 ef") == "01"


def test_the_set_has_distinct_nxp_uids_and_a_pair_that_share_level_1():
    uids = {name: tiles.make_tag(name).uid for name in tiles.TILE_NAMES if name[0] not in "@*"}
    assert len(set(uids.values())) == 100
    assert {(len(uid), uid[0]) for uid in uids.values()} == {(7, 0x04)}
    assert uids["E1"][:3] == uids["S1"][:3]
    for uid_bytes in (4, 10):
        assert len({tiles.make_tag(name, uid_bytes).uid for name in tiles.TILE_NAMES}) == len(
            tiles.TILE_NAMES
        )
