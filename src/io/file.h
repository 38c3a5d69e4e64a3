/* file.h - whole files in and out. A failure raises FAULT_SYSTEM, and names the file. */
#ifndef EVMSPILL_IO_FILE_H
#define EVMSPILL_IO_FILE_H

#include "io/text.h"

/* Hands all that `descriptor` gives to `use`, and frees it afterwards. More than `limit` bytes
 * raise FAULT_INPUT. `name` is for messages. */
void with_descriptor_contents(int descriptor, const char *name, size_t limit, struct trap *trap,
                              void (*use)(void *context, struct blob contents), void *context);

/* The same for a file. The path "-" is standard input. */
void with_file_contents(const char *path, size_t limit, struct trap *trap,
                        void (*use)(void *context, struct blob contents), void *context);

/* A NUL follows the contents. */
struct blob read_file(const char *path, size_t limit, struct arena *arena);

/* What messages call an input's path. */
const char *file_display_name(const char *path);

struct output_file {
    const char *path; /* "-" is standard output */
    struct blob contents;
};

typedef VEC(struct output_file) output_file_vec;

/* Writes each file under a temporary name, and renames them only when all are complete, so that a
 * failure or a kill leaves the old ones whole. Devices and pipes are written in place, in between.
 */
void write_files(const struct output_file *files, size_t count, struct arena *arena);

/* Makes a directory and its missing parents. */
void make_directories(const char *path, struct arena *arena);

#endif
