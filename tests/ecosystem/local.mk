# What other tools read in our bytecode, and building it again.
TESTS += tests/ecosystem/amsterdam.js tests/ecosystem/selectors.js tests/ecosystem/trailer.js
EXTRA_DIST += tests/ecosystem
