# Builds each sample's bytecode and spill map. It needs GNU make.
#
#   make                               from the listings that are kept here
#   make EVMSPILL_PRODUCER=path/solc   from the Solidity sources
#   make listings EVMSPILL_PRODUCER=path/solc   brings the listings up to date
#
# The commands are those of an in-tree build if there is one, and otherwise those on the PATH.

SAMPLES = TooDeep Recursion UnsafeAssembly ManyArguments Factory

EVMSPILL ?= $(firstword $(wildcard ../evmspill) evmspill)
EVMSPILL_SOLC ?= $(firstword $(wildcard ../evmspill-solc) evmspill-solc)
EVMSPILL_MK ?= ../src/solc/evmspill.mk
EVMSPILL_OUT ?= out/
EVMSPILL_FLAGS ?= --evm-version=osaka
EVMSPILL_CONTRACT = $(notdir $*)

ifndef EVMSPILL_PRODUCER
EVMSPILL_PREBUILT = yes
endif

include $(EVMSPILL_MK)

.PHONY: all listings clean

all: $(SAMPLES:%=$(EVMSPILL_OUT)%.bin) $(SAMPLES:%=$(EVMSPILL_OUT)%.spill.xml)

listings:
	for name in $(SAMPLES); do \
	    $(EVMSPILL_PRODUCER) --asm --debug-info location $$name.sol >$$name.new && \
	    mv $$name.new $$name.asm || exit; \
	done

clean:
	rm -rf out
