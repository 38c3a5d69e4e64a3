# evmspill.mk - rules for GNU make 4.2 or later, from Solidity to bytecode:
#
#   Name.sol -> Name.asm.json -> Name.bin, Name.spill.xml, Name.bin-runtime
#               Name.asm      -> the same, from a listing that has no Name.sol
#
# Set any of these before the `include`:
#
#   EVMSPILL_PRODUCER    the compiler that gives the assembly; see evmspill-solc(1)
#   EVMSPILL_SOLC_FLAGS  for the producer: --evm-version, --base-path, --include-path, remappings
#   EVMSPILL_FLAGS       options of evmspill(1)
#   EVMSPILL_CONTRACT    the contract to compile; by default, the one named as the file is
#   EVMSPILL_OUT         a folder for all that is made, with its final slash
#   EVMSPILL_PREBUILT    if not empty, no producer is run: Name.asm.json or Name.asm is the source

EVMSPILL ?= evmspill
EVMSPILL_SOLC ?= evmspill-solc
EVMSPILL_CONTRACT ?= $(if $(filter %.json,$<),$(notdir $*))

ifdef EVMSPILL_PRODUCER
export EVMSPILL_PRODUCER
endif

evmspill-goal := $(.DEFAULT_GOAL)
evmspill-state := $(EVMSPILL_OUT).evmspill
evmspill-quote = '$(subst ','\'',$1)'

# A file in the state folder holds the settings of each step, and changes only when they do.
evmspill-solc-flags = $(EVMSPILL_SOLC_FLAGS) $(filter --evm-version=%,$(EVMSPILL_FLAGS))
evmspill-producer := $(strip $(EVMSPILL_PRODUCER) $(evmspill-solc-flags))
evmspill-flags := $(strip $(EVMSPILL_FLAGS))

ifneq ($(evmspill-producer),$(strip $(file <$(evmspill-state)/producer)))
$(evmspill-state)/producer: evmspill-changed
endif
ifneq ($(evmspill-flags),$(strip $(file <$(evmspill-state)/flags)))
$(evmspill-state)/flags: evmspill-changed
endif

.PHONY: evmspill-changed
$(evmspill-state)/producer $(evmspill-state)/flags:
	@mkdir -p $(@D)
	@printf '%s\n' $(call evmspill-quote,$(evmspill-$(@F))) >$@

ifndef EVMSPILL_PREBUILT
.PRECIOUS: $(EVMSPILL_OUT)%.asm.json
$(EVMSPILL_OUT)%.asm.json: %.sol $(evmspill-state)/producer $(wildcard evmspill.json)
	@mkdir -p $(@D)
	$(EVMSPILL_SOLC) $(evmspill-solc-flags) --assembly=$@ \
	    --depfile=$(evmspill-state)/$(subst /,+,$*).d $<

-include $(wildcard $(evmspill-state)/*.d)
endif

evmspill-run = $(EVMSPILL) $(EVMSPILL_FLAGS) $(addprefix --contract=,$(EVMSPILL_CONTRACT))

# One run makes both targets of the first rule, so that they match under `make -j`.
define evmspill-rules
$(EVMSPILL_OUT)%.bin $(EVMSPILL_OUT)%.spill.xml: $1 $(evmspill-state)/flags
	@mkdir -p $$(@D)
	$$(evmspill-run) -o $(EVMSPILL_OUT)$$*.bin --map=$(EVMSPILL_OUT)$$*.spill.xml $$<

$(EVMSPILL_OUT)%.bin-runtime: $1 $(evmspill-state)/flags
	@mkdir -p $$(@D)
	$$(evmspill-run) --format=bin-runtime -o $$@ $$<
endef

$(eval $(call evmspill-rules,$(if $(EVMSPILL_PREBUILT),,$(EVMSPILL_OUT))%.asm.json))

# make prefers a rule that needs no intermediate file. This one gets an empty one, so that a listing
# never wins over the Name.sol beside it.
$(eval $(call evmspill-rules,%.asm %.evmspill-listing))
%.evmspill-listing: ;

.DEFAULT_GOAL := $(evmspill-goal)
