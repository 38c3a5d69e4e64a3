/* json_assembly.h - reads the assembly object of solc, its fork and solx. */
#ifndef EVMSPILL_READ_JSON_ASSEMBLY_H
#define EVMSPILL_READ_JSON_ASSEMBLY_H

#include "io/json_scan.h"
#include "read/input.h"

/* Reads the object that the path, text and start of `scan` point at, and moves `start` past it.
 * Returns NULL if it is null. `scratch` is left as it was. */
struct unit *read_json_assembly(struct input *input, const char *contract, struct json_scan *scan,
                                struct arena *scratch);

#endif
