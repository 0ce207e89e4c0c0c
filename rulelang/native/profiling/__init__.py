"""Finds where the machine code of random playouts spends its time."""
