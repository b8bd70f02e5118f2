"""The compiled tick. Everything that its kernels depend on lives here or in `rtneat.core`."""
