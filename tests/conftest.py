"""Lets tests import firmware modules that need no hardware with a plain `import`."""

import builtins
import sys

from hypothesis import HealthCheck, settings

from host_tools.firmware_loader import MICROPYTHON_MODULE, VIPER_BUILTINS

sys.modules["micropython"] = MICROPYTHON_MODULE
vars(builtins).update(VIPER_BUILTINS)

# A busy machine must not fail a test.
settings.register_profile("default", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("default")
