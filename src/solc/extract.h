/* extract.h - gets the assembly or the Yul of one source file from the producer, for a Makefile. */
#ifndef EVMSPILL_SOLC_EXTRACT_H
#define EVMSPILL_SOLC_EXTRACT_H

#include "solc/producer.h"

struct extraction {
    const char *source;
    const char *output;
    const char *depfile;     /* or NULL */
    const char *evm_version; /* or NULL */
    bool via_ir;
    string_vec remappings;
};

/* Prints the producer's diagnostics on standard error. If one is an error, raises FAULT_INPUT and
 * writes nothing. */
void extract_assembly(const struct extraction *extraction, const struct project *project,
                      const struct import_paths *paths, struct arena *arena);

#endif
