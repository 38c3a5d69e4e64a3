libcore_la_SOURCES += \
	src/opt/scalar/assume.c \
	src/opt/scalar/constants.c \
	src/opt/scalar/dead.c \
	src/opt/scalar/editor.c \
	src/opt/scalar/editor.h \
	src/opt/scalar/fuse.c \
	src/opt/scalar/fuse.h \
	src/opt/scalar/induction.c \
	src/opt/scalar/knowledge.c \
	src/opt/scalar/knowledge.h \
	src/opt/scalar/known.h \
	src/opt/scalar/lower.c \
	src/opt/scalar/lowerings.c \
	src/opt/scalar/match.c \
	src/opt/scalar/notation.h \
	src/opt/scalar/order.c \
	src/opt/scalar/price.c \
	src/opt/scalar/propagate.c \
	src/opt/scalar/range.c \
	src/opt/scalar/range.h \
	src/opt/scalar/rule.h \
	src/opt/scalar/rules.c \
	src/opt/scalar/scalar.h \
	src/opt/scalar/stretch.c \
	src/opt/scalar/stretch.h
