"""A column of small counts for pandas: an ordinary `int64[pyarrow]`, whose arithmetic never wraps."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

# A result stays in 64 bits while its sum is below this. Floats then hold each value, and no later sum comes near 2^63.
LARGEST_SUM = 2**53


class SmallCounts(pd.arrays.ArrowExtensionArray):  # type: ignore[misc]
    """Arrow's integers, which give way to Python's own as soon as a result grows large.

    Arrow refuses a product that overflows, and an operand past 64 bits. But it lets sums and `prod` wrap.
    """

    # With one of pandas' own integer columns on the left, this class still does the arithmetic.
    __pandas_priority__ = 1001

    def _arith_method(self, other: object, op: Callable[[Any, Any], Any]) -> object:
        with suppress(OverflowError, NotImplementedError, pa.ArrowInvalid):
            result = super()._arith_method(other, op)
            if result.dtype.kind != "i" or np.abs(result.to_numpy(float, na_value=0)).sum() < LARGEST_SUM:
                return result
        return self._on_objects(other, op)

    def _cmp_method(self, other: object, op: Callable[[Any, Any], Any]) -> object:
        with suppress(OverflowError):
            return super()._cmp_method(other, op)
        return pd.array(self._on_objects(other, op), dtype="bool[pyarrow]")

    def _reduce(self, name: str, *, keepdims: bool = False, **keywords: object) -> object:
        if name != "prod":
            return super()._reduce(name, keepdims=keepdims, **keywords)
        product = pd.Series(self).astype(object).prod(**keywords)
        return np.array([product], dtype=object) if keepdims else product

    def _groupby_op(self, *, how: str, **keywords: object) -> object:
        if how in ("prod", "cumprod") and self.dtype.kind == "i":
            raise OverflowError("a product by groups could wrap; use `astype(object)` first")
        return super()._groupby_op(how=how, **keywords)

    def _on_objects(self, other: object, op: Callable[[Any, Any], Any]) -> object:
        operands = (
            np.array(operand, dtype=object)
            for operand in (self, other.item() if isinstance(other, np.generic) else other)
        )
        return np.frompyfunc(op, 2, 1)(*operands)
