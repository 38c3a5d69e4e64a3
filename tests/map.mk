# Tests: map.
