libcore_la_SOURCES += \
	src/lift/addresses.c \
	src/lift/blocks.c \
	src/lift/build.h \
	src/lift/describe.c \
	src/lift/describe.h \
	src/lift/evaluate.c \
	src/lift/explore.c \
	src/lift/explorer.h \
	src/lift/fill.c \
	src/lift/frames.c \
	src/lift/graph.h \
	src/lift/lift.c \
	src/lift/lift.h \
	src/lift/marks.c \
	src/lift/pairs.c \
	src/lift/pairs.h \
	src/lift/pointers.c \
	src/lift/probe.c \
	src/lift/refute.c \
	src/lift/rounds.c \
	src/lift/routines.c \
	src/lift/segment.c \
	src/lift/segment.h \
	src/lift/sharing.c \
	src/lift/tokens.c \
	src/lift/try.c
