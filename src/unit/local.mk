libcore_la_SOURCES += \
	src/unit/bytecode.h \
	src/unit/location.h \
	src/unit/settings.c \
	src/unit/settings.h \
	src/unit/unit.h
