"""Pictures of the simulated display. Needs Pillow, which comes with the `dev` extra."""

from PIL import Image

from host_tools.sim.chips.ssd1306 import HEIGHT, WIDTH, Ssd1306

_LIT = (190, 230, 255)
_DARK = (0, 0, 0)


def display_picture(display: Ssd1306, scale: int = 4) -> Image.Image:
    """Return what the display shows, each pixel `scale` wide. `.save("screen.png")` writes it out."""
    colours = bytes(channel for row in display.pixels for lit in row for channel in (_LIT if lit else _DARK))
    picture = Image.frombytes("RGB", (WIDTH, HEIGHT), colours)
    return picture.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST)
