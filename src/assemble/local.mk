libcore_la_SOURCES += \
	src/assemble/assemble.c \
	src/assemble/assemble.h \
	src/assemble/listing.c \
	src/assemble/listing.h \
	src/assemble/stamp.c \
	src/assemble/stamp.h
