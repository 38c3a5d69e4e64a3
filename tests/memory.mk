# Tests: memory.
