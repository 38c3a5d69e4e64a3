# Tests: lift.
