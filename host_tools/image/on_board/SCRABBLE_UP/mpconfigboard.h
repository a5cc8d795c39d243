#define MICROPY_HW_BOARD_NAME "Scrabble Up"

// As on a stock Pico, so that either image mounts the other's files.
#define MICROPY_HW_FLASH_STORAGE_BYTES (1408 * 1024)
