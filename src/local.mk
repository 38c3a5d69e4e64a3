# The core is every file of src but the library's face and the commands, so that a new one needs no
# listing. Automake takes no wildcards, and GNU make therefore builds these by a rule of its own.
outer_folders = src/api/% src/cli/% src/inspect/% src/solc/%
core_files := $(filter-out $(outer_folders), $(patsubst $(srcdir)/%,%,$(sort $(wildcard \
	$(addprefix $(srcdir)/src/,*/*.[ch] */*.def */*/*.[ch])))))
core_objects = $(patsubst %.c,%.lo,$(filter %.c,$(core_files)))

noinst_LTLIBRARIES += libcore.la
libcore_la_LIBADD = $(core_objects) $(DEPS_LIBS) -lm
libcore_la_DEPENDENCIES = $(core_objects)
EXTRA_DIST += $(core_files)
CLEANFILES += $(core_objects:.lo=.d)

$(core_objects): %.lo: %.c
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(LTCOMPILE) -MMD -MP -MT $@ -MF $*.d -c -o $@ $<

-include $(core_objects:.lo=.d)

clean-local:
	$(LIBTOOL) --quiet --mode=clean rm -f $(core_objects)

dist_man_MANS += man/evmspill-asm.5
dist_pkgdata_DATA += src/map/spill-map.xsd
