"""Everything that is done only to start sooner: work that waits until it is needed, and the collector.

`libraries.pyi` and `late.pyi` list what waits. Elsewhere, every import is at the top of its file.
"""
