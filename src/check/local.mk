libcore_la_SOURCES += \
	src/check/call.c \
	src/check/check.c \
	src/check/check.h \
	src/check/checker.h \
	src/check/claims.c \
	src/check/items.c \
	src/check/machine.c \
	src/check/order.c \
	src/check/region.c \
	src/check/replay.c \
	src/check/summary.c \
	src/check/term.c \
	src/check/term.h \
	src/check/values.c
