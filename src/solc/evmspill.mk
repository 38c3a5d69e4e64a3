# evmspill.mk - rules for GNU make 4.2 or later, from Solidity or Yul to bytecode:
#
#   Name.sol -> Name.asm.json -> Name.bin, Name.spill.xml, Name.bin-runtime, Name.abi
#               Name.yul      -> the first three, where there is no Name.sol
#               Name.asm      -> the same, from a listing
#
# Set any of these before the `include`:
#
#   EVMSPILL_PRODUCER    the Solidity compiler; by default, the solc at hand. See evmspill-solc(1)
#   EVMSPILL_SOLC_FLAGS  for the producer: --via-ir, --base-path, --include-path, remappings
#   EVMSPILL_FLAGS       options of evmspill(1); with --prove, an unproved unit fails the build
#   EVMSPILL_CONTRACT    the contract to compile; by default, the one named as the file is
#   EVMSPILL_OUT         a folder for all that is made, with its final slash
#   EVMSPILL_PREBUILT    if not empty, no producer is run, and Name.sol is passed over

EVMSPILL ?= evmspill
EVMSPILL_SOLC ?= evmspill-solc
EVMSPILL_CONTRACT ?= $(if $(filter %.json,$<),$(lastword $(subst /, ,$*)))

ifdef EVMSPILL_PRODUCER
export EVMSPILL_PRODUCER
endif

evmspill-goal := $(.DEFAULT_GOAL)
evmspill-state := $(EVMSPILL_OUT).evmspill
evmspill-space := $() $()
evmspill-quote = '$(subst ','\'',$1)'
evmspill-target = $(call evmspill-quote,$@)
evmspill-mkdir = mkdir -p -- "$$(dirname -- $(call evmspill-quote,$1))"
evmspill-contract = $(if $(EVMSPILL_CONTRACT),--contract=$(call evmspill-quote,$(EVMSPILL_CONTRACT)))
evmspill-solc-flags = $(EVMSPILL_SOLC_FLAGS) $(filter --evm-version=%,$(EVMSPILL_FLAGS))

# Each output depends on a record of its settings, which is written again only when they change. A
# record sees the variables that are set for its output alone. It holds what the command $1 prints,
# the words $2, and each file that a word names, such as one of libraries.
evmspill-record = $(call evmspill-mkdir,$@) && set -- $2 && \
    now=$$($1; for word; do printf '%s\n' "$$word"; \
        [ ! -f "$${word\#--*=}" ] || cat -- "$${word\#--*=}"; done) && \
    { [ -f $(evmspill-target) ] && [ "$$now" = "$$(cat -- $(evmspill-target))" ] || \
        printf '%s\n' "$$now" >$(evmspill-target); }

# With `+`, make -n and make -q look at a record's time and do not take it to have changed.
.PHONY: evmspill-always
.PRECIOUS: %.evmspill-settings %.evmspill-producer
%.evmspill-settings: evmspill-always
	+@$(call evmspill-record,$(EVMSPILL) --version,$(EVMSPILL_FLAGS) $(evmspill-contract))
%.evmspill-producer: evmspill-always
	+@$(call evmspill-record,EVMSPILL_FLAGS= $(EVMSPILL_SOLC) --version,$(evmspill-solc-flags))

ifndef EVMSPILL_PREBUILT
evmspill-depfile = $(evmspill-state)/$(subst $(evmspill-space),+,$(subst /,+,$*)).d

.PRECIOUS: $(EVMSPILL_OUT)%.asm.json
$(EVMSPILL_OUT)%.asm.json: %.sol $(evmspill-state)/%.evmspill-producer
	@$(call evmspill-mkdir,$@) && $(call evmspill-mkdir,$(evmspill-depfile))
	$(EVMSPILL_SOLC) $(evmspill-solc-flags) --assembly=$(evmspill-target) \
	    --depfile=$(call evmspill-quote,$(evmspill-depfile)) -- $(call evmspill-quote,$<)

-include $(evmspill-state)/*.d
endif

evmspill-json := $(if $(EVMSPILL_PREBUILT),,$(EVMSPILL_OUT))%.asm.json
evmspill-output = $(call evmspill-quote,$(EVMSPILL_OUT)$*.$1)
# Status 3 leaves the outputs $2 of an unproved unit, which must not pass for up to date next time.
evmspill-run = $(EVMSPILL) $(EVMSPILL_FLAGS) $(evmspill-contract) $1 -- $(call evmspill-quote,$<)$\
    $(if $(filter --prove,$(EVMSPILL_FLAGS)), || { rm -f -- $2; exit 1; })

# One run makes both targets of the first rule, so that they match under `make -j`.
define evmspill-rules
$(EVMSPILL_OUT)%.bin $(EVMSPILL_OUT)%.spill.xml: $1 $(evmspill-state)/%.bin.evmspill-settings
	@$$(call evmspill-mkdir,$$@)
	$$(call evmspill-run,-o $$(call evmspill-output,bin) --map=$$(call evmspill-output,spill.xml),\
	    $$(call evmspill-output,bin) $$(call evmspill-output,spill.xml))

$(EVMSPILL_OUT)%.bin-runtime: $1 $(evmspill-state)/%.bin-runtime.evmspill-settings
	@$$(call evmspill-mkdir,$$@)
	$$(call evmspill-run,--format=bin-runtime -o $$(evmspill-target),$$(evmspill-target))
endef

$(eval $(call evmspill-rules,$(evmspill-json)))

$(EVMSPILL_OUT)%.abi: $(evmspill-json) $(evmspill-state)/%.abi.evmspill-settings
	@$(call evmspill-mkdir,$@)
	$(EVMSPILL_SOLC) $(evmspill-contract) --abi=$(evmspill-target) -- $(call evmspill-quote,$<)

# make prefers a rule that needs no intermediate file. These get an empty one, so that they never
# win over the Name.sol beside them.
$(eval $(call evmspill-rules,%.yul %.evmspill-second))
$(eval $(call evmspill-rules,%.asm %.evmspill-second))
%.evmspill-second: ;

.DEFAULT_GOAL := $(evmspill-goal)
