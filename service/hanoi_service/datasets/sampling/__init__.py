"""Random puzzles. A seed must give the same ones in every release.

So nothing here may change what it draws, and each draw depends only on its seed and index, on true
distances and on the moves of solutions, which are promised too.
"""

from hanoi_service.datasets.sampling.drawing import draws, share_of_split
from hanoi_service.datasets.sampling.methods import counting_bytes, pool_of
from hanoi_service.datasets.sampling.pool import Drawn, Pool, Wanted, solved

__all__ = [
    "Drawn",
    "Pool",
    "Wanted",
    "counting_bytes",
    "draws",
    "pool_of",
    "share_of_split",
    "solved",
]
