from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

K: Final = vec[i64]([30, 5, 20, 70, 5, 8, 60, 2, 1, 25, 10, 10, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
