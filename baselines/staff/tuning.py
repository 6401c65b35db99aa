from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

K: Final = vec[i64]([12, 10, 20, 74, 4, 8, 10, 1, 0, 15, 10, 21, 1, 1, 0, 0, 0, 130, 0, 8, 3, 15, 1, 0, 0, 2, 200, 30, 10, 1, 60, 0, 50, 5, 50, 1, 3, 6, 1, 580,  190, 3, 1, 30, 60, 6, 3, 0, 1, 1, 6, 6, 300, 12, 20, 30, 8, 0, 3])
