"""The pack reader, the strip renderer and its kernels."""
