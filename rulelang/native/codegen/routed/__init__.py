"""Code that follows a path by its routes, which are found by walking it over the board while compiling."""
