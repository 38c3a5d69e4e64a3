libcore_la_SOURCES += \
	src/map/report.h \
	src/map/write.h
