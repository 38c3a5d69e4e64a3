libcore_la_SOURCES += \
	src/evm/memory_use.c \
	src/evm/memory_use.h \
	src/opt/memory/dead_stores.c \
	src/opt/memory/facts.c \
	src/opt/memory/facts.h \
	src/opt/memory/fields.c \
	src/opt/memory/forward.c \
	src/opt/memory/halts.c \
	src/opt/memory/hashes.c \
	src/opt/memory/hashes.h \
	src/opt/memory/insert.c \
	src/opt/memory/insert.h \
	src/opt/memory/location.c \
	src/opt/memory/location.h \
	src/opt/memory/loop_writes.c \
	src/opt/memory/loop_writes.h \
	src/opt/memory/memory.h \
	src/opt/memory/objects.c \
	src/opt/memory/runs.c \
	src/place/relocate.c \
	src/place/relocate.h \
	src/place/relocate_overrun.c \
	src/place/safety.c \
	src/place/safety.h \
	src/place/safety_origin.c \
	src/place/safety_origin.h
