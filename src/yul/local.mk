libcore_la_SOURCES += \
	src/yul/annotations.c \
	src/yul/annotations.h \
	src/yul/comments.c \
	src/yul/comments.h \
	src/yul/identity.c \
	src/yul/identity.h \
	src/yul/lexer.c \
	src/yul/lexer.h \
	src/yul/literals.c \
	src/yul/literals.h \
	src/yul/outline.c \
	src/yul/outline.h \
	src/yul/parse.c \
	src/yul/recognise.c \
	src/yul/recognise.h \
	src/yul/resolve.c \
	src/yul/resolve.h \
	src/yul/source.c \
	src/yul/source.h \
	src/yul/string_literal.c \
	src/yul/string_literal.h \
	src/yul/tree.h \
	src/yul/vocabulary.c \
	src/yul/vocabulary.h
