# Tests: flow.
