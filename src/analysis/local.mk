libcore_la_SOURCES += \
	src/analysis/calls.c \
	src/analysis/calls.h \
	src/analysis/frequency.c \
	src/analysis/frequency.h \
	src/analysis/loops.c \
	src/analysis/loops.h
