libcore_la_SOURCES += \
	src/ir/cfg.c \
	src/ir/clone.c \
	src/ir/clone.h \
	src/ir/constant.c \
	src/ir/dominators.c \
	src/ir/dominators.h \
	src/ir/dump.c \
	src/ir/dump.h \
	src/ir/edit.c \
	src/ir/edit.h \
	src/ir/frontier.c \
	src/ir/frontier.h \
	src/ir/instr.c \
	src/ir/ir.h \
	src/ir/phis.c \
	src/ir/source_info.h \
	src/ir/ssa.c \
	src/ir/ssa.h \
	src/ir/tidy.c \
	src/ir/verify.c \
	src/ir/verify.h
