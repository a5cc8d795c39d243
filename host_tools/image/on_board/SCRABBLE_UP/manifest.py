# ruff: noqa: F821
freeze("$(PORT_DIR)/modules", "rp2.py")
freeze("$(BOARD_DIR)", ("_boot.py", "_word_zone.py", "frozen_words.py"))
# The shipped code, compiled. host_tools/image/build.py puts it there.
freeze_mpy("$(GAME_DIR)")
