"""NEAT and rtNEAT over arrays, compiled with numba."""
