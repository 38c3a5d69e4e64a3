libcore_la_SOURCES += \
	src/opt/optimise.c \
	src/opt/optimise.h
