"""How numba is set up for kernels. These modules use its private parts, and no others do."""
