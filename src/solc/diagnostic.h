/* diagnostic.h - the `errors` of a standard-JSON answer. */
#ifndef EVMSPILL_SOLC_DIAGNOSTIC_H
#define EVMSPILL_SOLC_DIAGNOSTIC_H

#include "compile/driver.h"
#include "io/json.h"

/* Whether any entry has the severity "error". */
bool has_errors(const struct json *answer);

/* Adds the fault that `trap` caught, as an error. */
void report_fault(struct json *answer, const struct trap *trap, struct arena *arena);

/* Takes out the producer's warnings about the size of its own code. */
void drop_size_warnings(struct json *answer);

/* Adds our warnings, and a note for each unit that spilled. */
void report_compilation(struct json *answer, const struct compilation *compilation);

#endif
