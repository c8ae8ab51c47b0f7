"""Compiles rules with Numba, which only this folder imports."""
