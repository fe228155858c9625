"""What the compiled modules use of `cython`, for running them where it is not installed."""

from contextlib import nullcontext

nogil = nullcontext()
compiled = False
