/* lifted.h - lifts a listing, for the lifter's tests. */
#ifndef EVMSPILL_TESTS_LIFTED_H
#define EVMSPILL_TESTS_LIFTED_H

#include "ir/ir.h"

/* Ends a listing with the metadata that names solc as its producer. */
#define SOLC_TRAILER "auxdata: 0xa164736f6c6343000822000a"

/* Start one with its listing and settings. */
struct lifted {
    const char *listing; /* of one unit without sub-assemblies */
    struct settings settings;
    struct arena scratch;
    struct program program;
    enum fault fault;
    const char *text; /* the dump, or the fault's message */
};

/* Reads, lifts and verifies. Free `scratch` after any further work on the program. */
void lift_listing(struct lifted *lifted, struct arena *arena);

#endif
