libcore_la_SOURCES += \
	src/read/text/excerpt.c \
	src/read/text/expression.c \
	src/read/text/keywords.c \
	src/read/text/keywords.h \
	src/read/text/lexer.c \
	src/read/text/lexer.h \
	src/read/text/parser.h \
	src/read/text/print.c \
	src/read/text/print.h \
	src/read/text/read_text.c \
	src/read/text/read_text.h \
	src/read/text/scope.c \
	src/read/text/scope.h \
	src/read/text/sections.c \
	src/read/text/sections.h \
	src/read/text/statement.c
dist_man_MANS += man/evmspill-asm.5
