/* file.h - whole files in and out. A failure raises FAULT_SYSTEM, and names the file. */
#ifndef EVMSPILL_IO_FILE_H
#define EVMSPILL_IO_FILE_H

#include "support/text.h"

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

/* Raises FAULT_USAGE if two of the files, or one of them and one of `inputs`, are the same, by any
 * spelling or link. Among `inputs`, "-" is standard input. */
void require_distinct_files(const struct output_file *files, size_t count, const string_vec *inputs,
                            struct arena *arena);

/* Writes each file under a temporary name, and renames them only when all are complete, so that a
 * failure or a kill leaves the old ones whole. Devices and pipes are written in place, in between.
 * It first requires the files to be distinct. */
void write_files(const struct output_file *files, size_t count, struct arena *arena);

/* For the handler of a fatal signal: removes those that this thread is writing. */
void remove_temporary_files(void);

/* Makes a directory and its missing parents. */
void make_directories(const char *path, struct arena *arena);

#endif
