/* read.h - reads an input of any shape, which it tells by content. */
#ifndef EVMSPILL_READ_READ_H
#define EVMSPILL_READ_READ_H

#include "read/input.h"

/* The result is linked, lives in `arena` and does not point into `text`. `path` is for messages. */
struct input *read_input(const char *path, struct blob text, struct arena *arena);

/* The same, but a large document gets a second thread unless `jobs` is 1. */
struct input *read_input_with_jobs(const char *path, struct blob text, uint32_t jobs,
                                   struct arena *arena);

/* One source of a request in the language Yul, which must hold one object or block. As in solc, the
 * contract is called after the whole of `name`, and the object. */
struct input *read_yul_source(const char *name, struct blob text, struct arena *arena);

/* The path "-" is standard input. */
struct input *read_input_file(const char *path, uint32_t jobs, struct arena *arena);

/* Passes on the fault that was caught on the input's trap. If assembly_fail() gave it a line and a
 * column of a listing, that line and a caret are added. */
_Noreturn void input_rethrow_with_excerpt(const struct input *input);

#endif
