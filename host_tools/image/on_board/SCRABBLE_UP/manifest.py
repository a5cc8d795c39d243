# ruff: noqa: F821
freeze("$(BOARD_DIR)", "_boot.py")
# The shipped files, compiled. host_tools/image/build.py puts them there.
freeze_mpy("$(GAME_DIR)")
