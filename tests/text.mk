# The text syntax, and the execution tests on EthereumJS.
EXTRA_DIST += package.json package-lock.json eslint.config.js tests/evm tests/run

# The packages go into the build folder, where NODE_PATH finds them.
NODE_PACKAGES = node_modules/.package-lock.json
check_DATA = $(NODE_PACKAGES)

$(NODE_PACKAGES): $(srcdir)/package-lock.json
	$(AM_V_GEN)test $(srcdir) -ef . || cp -f $(srcdir)/package.json $(srcdir)/package-lock.json .
	$(AM_V_at)npm ci --no-audit --no-fund --ignore-scripts

distclean-local:
	rm -rf node_modules
	test $(srcdir) -ef . || rm -f package.json package-lock.json

check_PROGRAMS += tests/unit/text
TESTS += tests/unit/text
tests_unit_text_LDADD = $(UNIT_LIBS)

TESTS += tests/evm/oracle-test.js tests/evm/run.js tests/evm/samples.js
EXTRA_DIST += samples/Makefile samples/run.js \
	samples/Factory.sol samples/Factory.asm \
	samples/ManyArguments.sol samples/ManyArguments.asm \
	samples/Recursion.sol samples/Recursion.asm \
	samples/TooDeep.sol samples/TooDeep.asm \
	samples/UnsafeAssembly.sol samples/UnsafeAssembly.asm
