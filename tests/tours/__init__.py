"""Walks through the bot's screens, for `tests.screenshots`. Each file lists its `TOURS`."""

from importlib import import_module
from pkgutil import iter_modules


def every_tour():
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return {tour.__name__: tour for module in modules for tour in module.TOURS}
