"""Tools for the playground's frame.

There this package is called ``bee_sandbox``, so that it outlives the engine's modules, which are
dropped after each run. So its modules import the engine only inside functions.
"""
