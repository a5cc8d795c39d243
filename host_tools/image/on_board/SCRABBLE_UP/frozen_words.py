"""The word files that came with the image, read in place."""

import _word_zone

if not _word_zone.is_present():
    raise ImportError("this image came without words")

FILES = _word_zone.files()
