libcore_la_SOURCES += \
	src/evm/memory_use.c \
	src/evm/memory_use.h \
	src/opt/memory/memory.h \
	src/place/relocate.c \
	src/place/relocate.h \
	src/place/relocate_overrun.c \
	src/place/safety.c \
	src/place/safety.h \
	src/place/safety_origin.c \
	src/place/safety_origin.h
