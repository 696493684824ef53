"""Every screen at its longest. Each file lists its `FAMILIES`: functions that draw screens from a seed."""

from importlib import import_module
from pkgutil import iter_modules


def every_family():
    return [
        each
        for found in iter_modules(__path__)
        for each in import_module(f"{__name__}.{found.name}").FAMILIES
    ]
