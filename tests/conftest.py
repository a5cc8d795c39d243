"""Lets tests import firmware modules that need no hardware with a plain `import`."""

import builtins
import sys

from hypothesis import HealthCheck, settings

from host_tools.firmware_loader import MICROPYTHON_MODULE, VIPER_BUILTINS

sys.modules["micropython"] = MICROPYTHON_MODULE
vars(builtins).update(VIPER_BUILTINS)

# Neither a busy machine nor chance may fail a test. `--hypothesis-profile explore` tries new examples.
settings.register_profile("explore", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("repeatable", settings.get_profile("explore"), derandomize=True)
settings.load_profile("repeatable")
