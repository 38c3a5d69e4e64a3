# What other tools read in our bytecode, and building it again.
TESTS += tests/ecosystem/selectors.js
EXTRA_DIST += tests/ecosystem
