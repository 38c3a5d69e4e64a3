libcore_la_SOURCES += \
	src/ir/dump.c \
	src/ir/dump.h \
	src/ir/verify.c \
	src/ir/verify.h \
	src/lift/addresses.c \
	src/lift/blocks.c \
	src/lift/build.h \
	src/lift/doubts.c \
	src/lift/evaluate.c \
	src/lift/explore.c \
	src/lift/explorer.h \
	src/lift/fill.c \
	src/lift/graph.h \
	src/lift/lift.c \
	src/lift/lift.h \
	src/lift/lists.h \
	src/lift/marks.c \
	src/lift/phis.c \
	src/lift/prune.c \
	src/lift/rounds.c \
	src/lift/routines.c \
	src/lift/segment.c \
	src/lift/segment.h \
	src/lift/sharing.c \
	src/lift/tokens.c \
	src/lift/try.c
