/* read_yul.h - makes a unit of each distinct object of Yul. The units need no input_link(), and
 * their code is parsed only when they are compiled. */
#ifndef EVMSPILL_READ_READ_YUL_H
#define EVMSPILL_READ_READ_YUL_H

#include "read/input.h"

struct yul_reader;

/* The reader lives in `scratch`, which must share the input's trap. */
struct yul_reader *start_yul_reader(struct input *input, struct arena *scratch);

/* Gives a contract the code in the string `key` of its JSON. `text` need only last for the call. */
void read_yul_contract(struct yul_reader *reader, struct contract *contract, const char *key,
                       struct blob text);

/* Once all contracts are read, and the names of the sources. */
void finish_yul_units(struct input *input);

/* Reads a whole input that yul_recognise() accepts. */
void read_yul_text(struct input *input, struct blob text, struct arena *scratch);

/* The work of read_yul_source(), whose `name` is the input's path. */
void read_yul_object(struct input *input, struct blob text, struct arena *scratch);

#endif
