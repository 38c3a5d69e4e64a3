/* outputs.h - what a compilation gives: each format as text, and the files that the options name.
 */
#ifndef EVMSPILL_WRITE_OUTPUTS_H
#define EVMSPILL_WRITE_OUTPUTS_H

#include "compile/driver.h"
#include "io/file.h"

/* Raises FAULT_USAGE if the format is for one contract, and these are several. */
void check_format(const struct compilation *compilation, enum evmspill_output format,
                  const id_vec *contracts);

/* The text ends with a line end, and a NUL follows it. */
struct blob render_output(struct compilation *compilation, enum evmspill_output format,
                          const id_vec *contracts);

/* By index in `contracts`: a file name for each, without an extension. It is the contract's Name;
 * where several share that, even in another letter case, it is file_Name as in solc. */
string_vec contract_file_names(const struct input *input, const id_vec *contracts,
                               struct arena *arena);

/* Whether there is an output beside the maps and the output directory. */
bool has_main_output(const struct options *options);

/* Raises FAULT_USAGE at the clashes of paths that show before the input is read. */
void check_output_paths(const struct options *options, const char *input_path, struct trap *trap);

/* Writes all that the options name, or nothing. Raises FAULT_USAGE if an output would replace
 * another, the input, a file of libraries or a source. */
void write_outputs(struct compilation *compilation, const char *input_path);

#endif
