libcore_la_SOURCES += \
	src/place/colour.c \
	src/place/colour.h \
	src/place/lifetime.c \
	src/place/lifetime.h
