"""Sizes of the two circuit boards and of what plugs into them, in millimetres.

Both the board layouts and the printed parts are drawn from these. A board's origin is its lower left corner,
seen from the component side: x runs right and y up.
"""

from firmware.layout import PITCH_MM, SLOTS_PER_CARRIER

BOARD_THICKNESS_MM = 1.6
CORNER_RADIUS_MM = 2.0
HOLE_DIAMETER_MM = 3.2  # M3, not plated
HOLE_CLEAR_DIAMETER_MM = 7.0  # free of parts and copper on both faces, for a boss or a screw head
LEAD_LENGTH_MM = 2.5  # trimmed leads, beyond the face that they are soldered on

# The RC522 Mini. Sellers' sizes differ, so measure yours. Its header runs along one short edge.
MODULE_LENGTH_MM = 36.0  # across the track
MODULE_WIDTH_MM = 25.0  # along the track
MODULE_MAX_LENGTH_MM = 40.0
MODULE_MAX_WIDTH_MM = 30.0
MODULE_THICKNESS_MM = 1.6
MODULE_HEADER_INSET_MM = 1.5  # from the short edge to the row of pins
MODULE_PIN_TAIL_MM = 1.5  # the header's solder joints, on the face towards the tiles
MODULE_PARTS_HEIGHT_MM = 4.0  # the crystal, on the face towards the carrier
COIL_CENTRE_FROM_HEADER_MM = 22.0  # assumed, as is the next line
COIL_START_FROM_HEADER_MM = 4.0  # no turn of any module's coil is taken to come nearer to its pins

# The carrier stands behind the panel to the left of its track, seen from the front, with its component side
# towards the tiles and slot 0 at the bottom. Modules plug in along its right edge and overhang it.
CARRIER_WIDTH_MM = 40.0
CARRIER_END_GAP_MM = 1.5  # between one carrier and the next
CARRIER_LENGTH_MM = SLOTS_PER_CARRIER * PITCH_MM - CARRIER_END_GAP_MM
SOCKET_X_MM = CARRIER_WIDTH_MM - 2.5
SOCKET_CENTRES_Y_MM = tuple(
    (slot + 0.5) * PITCH_MM - CARRIER_END_GAP_MM / 2 for slot in range(SLOTS_PER_CARRIER)
)
MODULE_STANDOFF_MM = 11.0  # carrier's face to the module's near face: an 8.5 mm socket and a 2.5 mm header
CARRIER_PARTS_HEIGHT_MM = 9.0
CARRIER_HOLES_MM = tuple((x, y) for y in (4.5, CARRIER_LENGTH_MM - 4.5) for x in (4.5, 27.5))

# The ribbon's box header lies across the carrier's back, so the ribbon runs straight up the track.
CARRIER_RIBBON_CENTRE_MM = (17.5, CARRIER_LENGTH_MM / 2)
RIBBON_HEADER_SIZE_MM = (33.2, 9.0)
RIBBON_PLUG_HEIGHT_MM = 18.0  # header, plug and strain relief
RIBBON_WIDTH_MM = 25.4

# The main board lies in the base. The power jack and the Pico's USB socket face out of its top edge.
MAIN_SIZE_MM = (100.0, 100.0)
MAIN_HOLES_MM = tuple((x, y) for y in (4.5, 95.5) for x in (4.5, 95.5))
MAIN_PARTS_HEIGHT_MM = 25.0  # plugs, and the bend of their wires
MAIN_JACK_X_MM = 82.0
MAIN_JACK_AXIS_HEIGHT_MM = 6.5
MAIN_USB_X_MM = 52.07
MAIN_USB_AXIS_HEIGHT_MM = 13.5  # with the Pico in sockets
MAIN_RIBBON_CENTRES_MM = ((29.0, 7.0), (71.0, 7.0))  # tracks A and B; the headers lie along x
