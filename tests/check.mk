# Tests: check.
