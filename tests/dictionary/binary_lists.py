"""Writes small word graphs and archives from the published layouts of their formats."""

import io
import struct
import zipfile


def _nodes(words, first_index):
    """Return (letter, child, last sibling, ends a word) for an unshared trie, with the root's list first."""
    nodes = []

    def add(prefix):
        letters = sorted({word[len(prefix)] for word in words if word.startswith(prefix) and word != prefix})
        start = len(nodes)
        nodes.extend([None] * len(letters))
        for place, letter in enumerate(letters, start):
            nodes[place] = (letter, add(prefix + letter), letter == letters[-1], prefix + letter in words)
        return first_index + start if letters else 0

    add("")
    return nodes


def packed(*nodes):
    """Pack (letter code, child, last sibling, ends a word) as KWG and Zyzzyva both do."""
    return b"".join(
        struct.pack("<I", code << 24 | ends << 23 | last << 22 | child) for code, child, last, ends in nodes
    )


def kwg(words):
    nodes = [(ord(letter) - 64, *rest) for letter, *rest in _nodes(words, 2)]
    return packed((0, 2, True, False), (0, 0, True, False), *nodes)


def zyzzyva(words):
    nodes = [(ord(letter), *rest) for letter, *rest in _nodes(words, 1)]
    return struct.pack("<I", len(nodes)) + packed(*nodes)


def quackle(words):
    alphabet = sorted(set("".join(words)))
    data = b"\1" + b"0123 5678 abcdef" + len(words).to_bytes(3) + bytes([len(alphabet)])
    data += "".join(letter + " " for letter in alphabet).encode() + b"\0\0\1\x40\0\0\0"
    for letter, child, last, ends in _nodes(words, 1):
        data += child.to_bytes(3) + bytes([alphabet.index(letter) | last << 6]) + (32 * ends).to_bytes(3)
    return data


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
    return file.getvalue()
