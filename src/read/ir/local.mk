libcore_la_SOURCES += \
	src/read/ir/function.c \
	src/read/ir/parser.c \
	src/read/ir/parser.h \
	src/read/ir/read_ir.c \
	src/read/ir/read_ir.h
