"""The one layout of parameters, densities and moments: (K, parts, d), for K components and d columns.

    part        parameters        density                        moments (about the density's means)
    HEAD        weight            log of weight × constant       summed posteriors
    MEAN        mean              mean                           summed deviations
    DIAGONAL    variances         1 / √(2 × pivot)               summed squares
    CROSS + i   upper triangle    L of L·D·Lᵀ, lower triangle    summed products, upper triangle

HEAD uses only its first cell. Diagonal families have no CROSS parts. A pivot, an entry of D, is a column's
variance given the columns before it.

Numba's cache does not notice edits to this file: touch kernels.py and algebra.py after changing it.
"""

HEAD, MEAN, DIAGONAL, CROSS = range(4)
