"""The compiled core. Everything that a kernel depends on lives here, so that the cache sees it."""
