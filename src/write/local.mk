libcore_la_SOURCES += \
	src/write/document.c \
	src/write/document.h \
	src/write/linked.c \
	src/write/linked.h \
	src/write/outputs.c \
	src/write/outputs.h \
	src/write/spill_map.c \
	src/write/spill_map.h
