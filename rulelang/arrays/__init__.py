"""Many games at once, as NumPy arrays."""

try:
    import numpy  # noqa: F401
except ImportError as error:
    raise ImportError(
        f'`rulelang.arrays` needs NumPy ({error}); in a clone of rulelang, run `pip install ".[arrays]"`'
    ) from None

from rulelang.arrays.batch import Batch

__all__ = ["Batch"]
