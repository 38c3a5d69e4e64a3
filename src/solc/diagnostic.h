/* diagnostic.h - the `errors` of a standard-JSON answer. */
#ifndef EVMSPILL_SOLC_DIAGNOSTIC_H
#define EVMSPILL_SOLC_DIAGNOSTIC_H

#include "compile/driver.h"
#include "io/json.h"

#define ANSWER_NAME "the producer's output"

/* An answer's `errors`, and the names of its other members' members; the rest stays folded. */
struct json *parse_outline(struct blob answer, struct arena *arena);

/* Whether any entry has the severity "error". */
bool has_errors(const struct json *answer);

/* Adds the fault that `trap` caught, as an error. */
void report_fault(struct json *answer, const struct trap *trap, struct arena *arena);

/* Takes out the producer's warnings about its own code, which are not true of ours. */
void drop_stale_warnings(struct json *answer);

/* Adds our warnings, and a note for each unit that spilled. */
void report_compilation(struct json *answer, const struct compilation *compilation);

#endif
