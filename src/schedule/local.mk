libcore_la_SOURCES += \
	src/schedule/arrange.c \
	src/schedule/beam.c \
	src/schedule/code.h \
	src/schedule/constant.c \
	src/schedule/constant.h \
	src/schedule/convention.c \
	src/schedule/convention.h \
	src/schedule/cost.c \
	src/schedule/edge.c \
	src/schedule/height.c \
	src/schedule/join.c \
	src/schedule/liveness.c \
	src/schedule/liveness.h \
	src/schedule/order.c \
	src/schedule/plan.h \
	src/schedule/polarity.c \
	src/schedule/polarity.h \
	src/schedule/prepare.c \
	src/schedule/prepare.h \
	src/schedule/schedule.c \
	src/schedule/scheduler.h \
	src/schedule/search.h \
	src/schedule/shuffle.c \
	src/schedule/spill.c \
	src/schedule/tasks.c \
	src/schedule/trace.c \
	src/schedule/uses.c
