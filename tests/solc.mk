# evmspill-solc and evmspill.mk.
TESTS += tests/solc/drop-in.js tests/solc/forge.js tests/solc/make.js tests/solc/producers.js \
	tests/solc/stock.js
EXTRA_DIST += tests/solc
