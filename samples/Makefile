# Builds each sample's bytecode and spill map. It needs GNU make.
#
#   make from-source   from the Solidity, with the solc that is at hand: `npm install solc` gives one
#   make               from the listings that are kept here, which needs no compiler
#   make listings EVMSPILL_PRODUCER=path/solc   brings those up to date, with solx's fork of solc
#
# The commands are those of a build in ../build or .. if there is one, and otherwise those on the PATH.

SAMPLES = TooDeep Recursion UnsafeAssembly ManyArguments Factory

EVMSPILL ?= $(firstword $(wildcard ../build/evmspill ../evmspill) evmspill)
EVMSPILL_SOLC ?= $(firstword $(wildcard ../build/evmspill-solc ../evmspill-solc) evmspill-solc)
EVMSPILL_MK ?= ../src/solc/evmspill.mk
EVMSPILL_OUT ?= out/
EVMSPILL_FLAGS ?= --evm-version=osaka
EVMSPILL_SOLC_FLAGS ?= --via-ir
EVMSPILL_CONTRACT = $(notdir $*)

ifeq ($(EVMSPILL_PRODUCER)$(filter from-source,$(MAKECMDGOALS)),)
EVMSPILL_PREBUILT = yes
endif

include $(EVMSPILL_MK)

.PHONY: all from-source listings clean

all from-source: $(SAMPLES:%=$(EVMSPILL_OUT)%.bin) $(SAMPLES:%=$(EVMSPILL_OUT)%.spill.xml)

listings:
	for name in $(SAMPLES); do \
	    $(EVMSPILL_PRODUCER) --asm --debug-info location $$name.sol >$$name.new && \
	    mv $$name.new $$name.asm || exit; \
	done

clean:
	rm -rf out
