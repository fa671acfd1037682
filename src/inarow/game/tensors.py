"""Arrays as callers give them: NumPy's, lists, or another library's tensors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from inarow.errors import InputError, printable


def as_array(given: Any, name: str) -> NDArray[Any]:
    """A tensor may look like an array and behave otherwise, so nothing else reads one."""
    try:
        return np.asarray(given)
    except ValueError:
        raise InputError(f"{name} must be all of one shape") from None
    except (TypeError, RuntimeError) as error:
        raise InputError(
            f"{name} can't be read as a NumPy array: {printable(str(error)).rstrip('.')}. "
            "In PyTorch, give tensor.detach().float().cpu()"
        ) from None
