"""Warnings, which point at the caller's own line."""

import inspect
import warnings

from pegcount import _native


def warn(text: str) -> None:
    """Give a `UserWarning` at the line that called into the package."""
    packages = [frame.frame.f_globals.get("__package__") for frame in inspect.stack(0)]
    last_own = max(level for level, package in enumerate(packages, 1) if package == __package__)
    warnings.warn(_native.printable(text), stacklevel=last_own + 1)
