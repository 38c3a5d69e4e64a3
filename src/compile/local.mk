libcore_la_SOURCES += \
	src/compile/course.c \
	src/compile/course.h \
	src/compile/driver.c \
	src/compile/driver.h \
	src/compile/generate.c \
	src/compile/generate.h \
	src/compile/libraries.c \
	src/compile/libraries.h \
	src/compile/options.c \
	src/compile/options.h \
	src/compile/pool.c \
	src/compile/pool.h \
	src/compile/unit.c \
	src/compile/unit.h
