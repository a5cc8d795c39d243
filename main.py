from firmware.startup import start

start()
