libcore_la_SOURCES += \
	src/opt/flow/clean.c \
	src/opt/flow/convert.c \
	src/opt/flow/copy.c \
	src/opt/flow/copy.h \
	src/opt/flow/cost.c \
	src/opt/flow/cost.h \
	src/opt/flow/duplicate.c \
	src/opt/flow/flow.h \
	src/opt/flow/forecast.c \
	src/opt/flow/forecast.h \
	src/opt/flow/hoist.c \
	src/opt/flow/idiom.c \
	src/opt/flow/inline.c \
	src/opt/flow/merge.c \
	src/opt/flow/nest.c \
	src/opt/flow/nest.h \
	src/opt/flow/outline.c \
	src/opt/flow/selector.c \
	src/opt/flow/signature.c \
	src/opt/flow/sink.c \
	src/opt/flow/sites.c \
	src/opt/flow/sites.h \
	src/opt/flow/specialise.c \
	src/opt/flow/switch.c \
	src/opt/flow/switch.h \
	src/opt/flow/thread.c \
	src/opt/flow/unroll.c
