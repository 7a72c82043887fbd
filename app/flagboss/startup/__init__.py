"""Everything that is done only to start sooner: imports that wait until they are needed, and the collector.

`libraries.pyi` and `late.pyi` list what waits. Elsewhere, every import is at the top of its file.
"""
