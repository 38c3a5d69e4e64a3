/* diagnostic.h - the `errors` of a standard-JSON answer. */
#ifndef EVMSPILL_SOLC_DIAGNOSTIC_H
#define EVMSPILL_SOLC_DIAGNOSTIC_H

#include "compile/driver.h"
#include "io/json.h"
#include "solc/project.h"

#define ANSWER_NAME "the producer's output"

/* An answer's `errors`, and the names of its other members' members; the rest stays folded. */
struct json *parse_outline(struct blob answer, struct arena *arena);

/* Whether any entry has the severity "error". */
bool has_errors(const struct json *answer);

/* Adds the fault that `trap` caught, as an error. */
void report_fault(struct json *answer, const struct trap *trap, struct arena *arena);

/* Takes out the producer's warnings about its own code, which are not true of ours. If those
 * used up its limit on warnings, a note says so in place of its own warning. */
void drop_stale_warnings(struct json *answer, struct arena *arena);

/* If the producer found the stack too deep, adds an error that names the cure. `change` is the
 * user's way to turn via-IR on. */
void advise_via_ir(struct json *answer, const char *change, struct arena *arena);

/* Adds an entry that fails no build. `message` may be NULL. */
void add_note(struct json *answer, const char *message, struct arena *arena);

/* Adds notes on flags that the user might overlook. */
void report_flags(struct json *answer, const struct project *project,
                  const struct settings *settings, struct arena *arena);

/* Adds our warnings, and a note for each unit that spilled. */
void report_compilation(struct json *answer, const struct compilation *compilation);

#endif
