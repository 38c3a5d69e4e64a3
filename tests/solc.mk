# Tests: solc.
