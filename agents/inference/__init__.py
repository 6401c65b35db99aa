"""The built-in networks in NumPy, for playing.

A rival is asked many times within one step, mostly for a few games at a time. Torch would then spend nine tenths of
its time between operations. Here every game is also multiplied out alone and in a fixed shape, so that not even the
rounding depends on the rest of the batch.
"""
