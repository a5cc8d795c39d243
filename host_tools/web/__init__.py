"""The virtual board: a simulated board in real time, and a page to play it on."""
