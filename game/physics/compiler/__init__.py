"""How numba is set up for kernels. Only these modules and kernel.py use its private parts."""
