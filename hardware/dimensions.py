"""The sizes that a builder may want to change, in millimetres, and the positions that follow from them.

The pitch is `firmware.layout.PITCH_MM`; the circuit boards and readers are in `electronics/outlines.py`.

Positions are in the *panel frame*: seen from the front, x runs right from the panel's centre line, y runs up
the panel from the foot of square 1, and z comes out of the panel's front face. A track's own x is measured
from its centre line.
"""

from firmware.layout import CARRIERS_PER_TRACK, PITCH_MM, SLOTS_PER_CARRIER
from hardware.electronics import outlines

# Workshop
PRINT_BED_MM = 220.0
LASER_BED_MM = (1000.0, 600.0)
PLYWOOD_MM = 6.0  # measure the sheet
PLYWOOD_SLOT_PLAY_MM = 0.2  # the laser's kerf adds to this
ACRYLIC_MM = 3.0
SCREW_HOLE_MM = 3.4
PILOT_HOLE_MM = 2.6  # an M3 screw forms its own thread in this

# Bought parts
TAG_DIAMETER_MM = 18.0
TAG_THICKNESS_MM = 0.2
MARBLE_DIAMETER_MM = 16.0
BEAM_SENSOR_MM = (8.0, 20.0, 10.0)  # along the beam, long side, short side
STRIP_WIDTH_MM = 10.0
STRIP_HEIGHT_MM = 2.2
DISPLAY_BOARD_MM = (27.5, 28.0)
DISPLAY_THICKNESS_MM = 4.4  # glass, board and the parts on its back
ENCODER_BUSH_MM = 7.0
CALL_BUTTON_MM = 30.0
CALL_BUTTON_DEPTH_MM = 42.0  # below the rim, with its terminals
RUBBER_FOOT_MM = (12.0, 5.0)  # diameter, height

# Tiles
TILE_WIDTH_MM = PITCH_MM - 3.3  # too narrow to go in sideways unnoticed
TILE_THICKNESS_MM = 12.0
TAG_POCKET_DEPTH_MM = 0.6
LEDGE_TILES = 5

# Tracks
TRACK_FLOOR_MM = 2.2
TRACK_FLANGE_MM = 3.0
TILE_SIDE_PLAY_MM = 0.3
LIP_OVERLAP_MM = 0.8  # over each shoulder of a tile: more grips harder
LEAF_THICKNESS_MM = 0.9  # two lines of a 0.4 mm nozzle
LEAF_LENGTH_MM = 15.0  # from its root to the lip
LEAF_TRAVEL_MM = 1.5  # a wall behind the leaf stops it from being bent further
MODULE_GAP_MM = 0.4  # between a reader and the back of the track

# Marble groove
RAMP_SLOPE_DEG = 6.0  # sets the roll time

# Stand
LEAN_DEG = 12.0
BASE_FRONT_MM = 130.0  # from the foot of the panel
BASE_REAR_MM = 290.0

SEGMENT_LENGTH_MM = SLOTS_PER_CARRIER * PITCH_MM
TRACK_LENGTH_MM = CARRIERS_PER_TRACK * SEGMENT_LENGTH_MM
TRACK_FOOT_MM = 9.0  # below square 1: the stop, and the way in for the strip's wires
CHANNEL_HALF_MM = TILE_WIDTH_MM / 2 + TILE_SIDE_PLAY_MM
SOCKET_X_MM = -outlines.COIL_CENTRE_FROM_HEADER_MM
MODULE_LEFT_MM = SOCKET_X_MM - outlines.MODULE_HEADER_INSET_MM
CARRIER_LEFT_MM = SOCKET_X_MM - outlines.SOCKET_X_MM
CARRIER_FACE_Z_MM = -(MODULE_GAP_MM + outlines.MODULE_THICKNESS_MM + outlines.MODULE_STANDOFF_MM)
WINDOW_LEFT_MM = CARRIER_LEFT_MM - 1.5
WINDOW_RIGHT_MM = max(
    MODULE_LEFT_MM + outlines.MODULE_MAX_LENGTH_MM + 2,
    CHANNEL_HALF_MM + LEAF_THICKNESS_MM + LEAF_TRAVEL_MM + 0.5,
)
TRACK_LEFT_MM = WINDOW_LEFT_MM - 12
TRACK_RIGHT_MM = WINDOW_RIGHT_MM + 12

CENTRE_HALF_MM = 70.0  # the console and the groove stand between the tracks
TRACK_X_MM = (-CENTRE_HALF_MM - 2 - TRACK_RIGHT_MM, CENTRE_HALF_MM + 2 - TRACK_LEFT_MM)
LEDGE_PLACE_MM = TILE_WIDTH_MM + 0.6
PANEL_HALF_MM = max(TRACK_X_MM[1] + TRACK_RIGHT_MM + 20, LEDGE_TILES * LEDGE_PLACE_MM + 14)
RIB_X_MM = PANEL_HALF_MM - 12
PANEL_BOTTOM_MM = -45.0
LEDGE_Y_MM = TRACK_LENGTH_MM + 2
PANEL_TOP_MM = LEDGE_Y_MM + PITCH_MM + 24
