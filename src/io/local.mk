libcore_la_SOURCES += \
	src/io/file.c \
	src/io/file.h \
	src/io/json.c \
	src/io/json.h \
	src/io/json_scan.c \
	src/io/json_scan.h \
	src/io/names.c \
	src/io/names.h \
	src/io/scratch.h \
	src/io/text.c \
	src/io/text.h
