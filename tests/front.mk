# Tests: front.
