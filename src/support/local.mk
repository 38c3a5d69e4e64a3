libcore_la_SOURCES += \
	src/support/arena.c \
	src/support/arena.h \
	src/support/blob.h \
	src/support/lists.h \
	src/support/table.c \
	src/support/table.h \
	src/support/trap.c \
	src/support/trap.h \
	src/support/vec.c \
	src/support/vec.h
