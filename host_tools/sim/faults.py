"""The ways in which a simulation fails. None is passed over."""


class SimulationError(Exception):
    """The firmware did what it must not, or did not do what was asked of it."""


class HardwareFault(SimulationError):
    """It broke a rule of the hardware, such as one from the panel's datasheet."""


class FirmwareCrash(SimulationError):
    """It printed a traceback."""
