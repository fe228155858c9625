"""Propagation and search over a model. Modules with a .pxd file beside them are compiled."""
