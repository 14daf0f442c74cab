"""The ways in which a simulation fails. Each is a bug in the firmware, and none is passed over."""


class SimulationError(Exception):
    """The firmware did something that it must not."""


class HardwareFault(SimulationError):
    """It broke a rule of the hardware, such as one from the panel's datasheet."""


class FirmwareCrash(SimulationError):
    """It printed a traceback."""
