libcore_la_SOURCES += \
	src/place/colour.c \
	src/place/colour.h
