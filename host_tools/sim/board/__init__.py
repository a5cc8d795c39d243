"""A virtual Pico on a serial port: unix MicroPython, with the simulator's circuit and flash, in real time."""
