libcore_la_SOURCES += \
	src/asm/assembly.c \
	src/asm/assembly.h
