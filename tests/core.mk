# Tests: core.
