libcore_la_SOURCES += \
	src/expand/expand.c \
	src/expand/expand.h \
	src/expand/replay.c \
	src/expand/survey.c \
	src/expand/survey.h
