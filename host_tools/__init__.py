"""Tools that run on a computer: the command line, the simulator and the dictionary compiler."""
