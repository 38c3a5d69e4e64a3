libcore_la_SOURCES += \
	src/read/builder.c \
	src/read/builder.h \
	src/read/facts.c \
	src/read/facts.h \
	src/read/input.c \
	src/read/input.h \
	src/read/json_assembly.c \
	src/read/json_assembly.h \
	src/read/json_document.c \
	src/read/json_document.h \
	src/read/link.c \
	src/read/read.c \
	src/read/read.h \
	src/read/relay.c \
	src/read/relay.h
