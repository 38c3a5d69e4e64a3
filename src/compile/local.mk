libcore_la_SOURCES += \
	src/compile/driver.c \
	src/compile/driver.h \
	src/compile/libraries.c \
	src/compile/libraries.h \
	src/compile/options.c \
	src/compile/options.h \
	src/compile/pool.c \
	src/compile/pool.h \
	src/compile/settings.c \
	src/compile/settings.h \
	src/compile/unit.h
