"""The kinds of data that the kernel works on."""

from typing import NewType, TypeAlias

import numpy as np
from numpy.typing import NDArray

WIDTH = 64
ONE = 2048  # the whole number that stands for a weight of 1

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Weights: TypeAlias = Floats | NDArray[np.int16]
"""Training needs floats. Play uses 16-bit whole numbers, of which twice as many fit a register."""
Vector = NewType("Vector", object)
"""WIDTH weights that stay in registers, where a loop over an array would go through memory."""
