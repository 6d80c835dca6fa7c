"""What the package raises."""


class Error(Exception):
    """The base of the library's errors."""


class InputError(Error, ValueError):
    """A puzzle, board, option or ledger cannot be used. The message names the cause."""


class StorageError(Error, OSError):
    """A file could not be written."""


class DeviceError(Error):
    """A device failed, hung or gave a wrong answer, and no other could take its work."""


class NoDeviceError(DeviceError):
    """There is no OpenCL device of the kind asked for. The message says what to install."""


class BuildError(DeviceError):
    """A kernel did not compile. `log` has what the device's compiler printed."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message)
        self.log = log


class EdgematchWarning(UserWarning):
    """A doubt about a file, a search that looks hopeless, a dropped device, or a torn ledger."""
