from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

K: Final = vec[i64]([12, 10, 20, 74, 4, 8, 30, 1, 0, 15, 10, 10, 1, 1, 0, 0, 0, 130, 0, 8, 3, 15, 2, 0, 0, 2, 200, 20, 10, 1, 60, 0, 9, 99, 50, 40, 3, 6, 2, 580])
