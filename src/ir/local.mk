libcore_la_SOURCES += \
	src/ir/cfg.c \
	src/ir/constant.c \
	src/ir/edit.c \
	src/ir/edit.h \
	src/ir/instr.c \
	src/ir/ir.h \
	src/ir/pairs.c \
	src/ir/pairs.h \
	src/ir/tidy.c
