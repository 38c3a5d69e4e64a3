# What other tools read in our bytecode, and building it again.
TESTS += tests/ecosystem/amsterdam.js tests/ecosystem/selectors.js tests/ecosystem/traces.js \
	tests/ecosystem/trailer.js tests/ecosystem/verify.js
EXTRA_DIST += tests/ecosystem
