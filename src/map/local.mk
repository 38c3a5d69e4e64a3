dist_pkgdata_DATA += src/map/spill-map.xsd

libcore_la_SOURCES += \
	src/map/dispatch.c \
	src/map/dispatch.h \
	src/map/flow.c \
	src/map/flow.h \
	src/map/format.c \
	src/map/format.h \
	src/map/mentions.c \
	src/map/mentions.h \
	src/map/model.c \
	src/map/model.h \
	src/map/naming.c \
	src/map/naming.h \
	src/map/nearby.c \
	src/map/nearby.h \
	src/map/outline.c \
	src/map/outline.h \
	src/map/outline_ast.c \
	src/map/outline_text.c \
	src/map/report.c \
	src/map/report.h \
	src/map/sources.c \
	src/map/sources.h \
	src/map/webs.c \
	src/map/webs.h \
	src/map/write.c \
	src/map/write.h \
	src/map/xml.c \
	src/map/xml.h
