libcore_la_SOURCES += \
	src/emit/emit.c \
	src/emit/emit.h \
	src/emit/fragment.h \
	src/emit/layout.c \
	src/emit/lower.c \
	src/emit/share.c
