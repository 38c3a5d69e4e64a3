# Tests: scalar.
