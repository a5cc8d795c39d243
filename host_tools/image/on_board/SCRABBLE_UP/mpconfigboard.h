#define MICROPY_HW_BOARD_NAME "Scrabble Up"

// As on a stock Pico, so that either image mounts the other's files. That leaves 640 KiB for this image.
#define MICROPY_HW_FLASH_STORAGE_BYTES (1408 * 1024)

// The word files need the room, so whatever neither the game nor mpremote uses is left out.
#define MICROPY_HW_ENABLE_USB_RUNTIME_DEVICE (0)
#define MICROPY_EMIT_INLINE_THUMB (0)
#define MICROPY_VFS_FAT (0)
#define MICROPY_PY_ASYNCIO (0)
#define MICROPY_PY_BUILTINS_COMPLEX (0)
#define MICROPY_PY_BUILTINS_HELP (0)
#define MICROPY_PY_CMATH (0)
#define MICROPY_PY_DEFLATE (0)
#define MICROPY_PY_FRAMEBUF (0)
#define MICROPY_PY_HEAPQ (0)
#define MICROPY_PY_MATH_SPECIAL_FUNCTIONS (0)
#define MICROPY_PY_ONEWIRE (0)
#define MICROPY_PY_PLATFORM (0)
#define MICROPY_PY_RANDOM (0)
#define MICROPY_PY_RE (0)
#define MICROPY_PY_UCTYPES (0)
#define MICROPY_PY_MACHINE_DHT_READINTO (0)
#define MICROPY_PY_MACHINE_PULSE (0)
#define MICROPY_PY_MACHINE_SOFTSPI (0)
#define MICROPY_PY_MACHINE_ADC (0)
#define MICROPY_PY_BUILTINS_INPUT (0)
#define MICROPY_PY_MICROPYTHON_RINGIO (0)
#define MICROPY_PY_THREAD (0)
