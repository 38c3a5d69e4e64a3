libcore_la_SOURCES += \
	src/evm/assumptions.h \
	src/evm/fold.c \
	src/evm/fold.h \
	src/evm/keccak.c \
	src/evm/keccak.h \
	src/evm/opcode.c \
	src/evm/opcode.h \
	src/evm/opcodes.def \
	src/evm/word.c \
	src/evm/word.h
