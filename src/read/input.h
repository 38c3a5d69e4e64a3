/* input.h - a whole input, whatever its shape: its contracts and their distinct units.
 *
 * read/read.h reads one; read/builder.h is how a reader fills it. */
#ifndef EVMSPILL_READ_INPUT_H
#define EVMSPILL_READ_INPUT_H

#include "asm/assembly.h"
#include "support/names.h"

enum {
    INPUT_MAX_BYTES = 1 << 30,
    INPUT_MAX_NESTING = 64,           /* of assemblies in one another */
    INPUT_MAX_UNIT_ITEMS = 1 << 22,   /* in one unit */
    INPUT_MAX_EXPANDED_SIZE = 1 << 26 /* items and data bytes of a unit with all that it embeds */
};

enum shape {
    SHAPE_STANDARD_JSON, /* the fork's, solx's or solc's */
    SHAPE_COMBINED_JSON,
    SHAPE_ASSEMBLY_JSON, /* one bare object, or several under banners */
    SHAPE_TEXT,
    SHAPE_YUL /* an object, a block, or what solc prints for --ir */
};

/* What a listing shows of a range of a source: all of it, or its first line and "...". */
struct snippet {
    uint32_t begin;
    uint32_t end;
    struct blob text;
};

typedef VEC(struct snippet) snippet_vec;

struct json;

struct contract {
    const char *name; /* file:Name */
    const char *file; /* the two parts of that */
    const char *short_name;
    struct unit *unit; /* its outermost; NULL if it has no code, as an interface */
    struct json *json; /* its entry in the document, or NULL */
};

/* Start one as `(struct input){.arena = arena, .path = path}`. */
struct input {
    struct arena *arena;
    const char *path;
    enum shape shape;
    struct blob text;               /* of SHAPE_TEXT, to quote in messages */
    struct json *document;          /* of standard and combined JSON: all but the assemblies */
    struct json *standard_document; /* the one to write; see write/document.h */
    VEC(struct contract) contracts;
    const char *evm_version;   /* that the input as a whole states, or NULL */
    string_vec sources;        /* names by source index, for units that have no list of their own */
    VEC(snippet_vec) snippets; /* of SHAPE_TEXT, by source index; may be short */

    /* Once linked: every unit, each after its subs. Equal units are one, wherever they stood. */
    VEC(struct unit *) units;

    struct names contract_names; /* with the indices of `contracts` */
};

/* Adds the contract `name`, which is file:Name. Without a name, as in a listing that has no banner,
 * it is called after the input's path. The pointer holds until the next call. */
struct contract *input_add_contract(struct input *input, const char *name);

/* NULL if there is none. */
struct contract *input_find_contract(const struct input *input, const char *name, size_t length);

/* Once all is read: resolves subs and their labels, refuses cycles, merges equal units, and fills
 * in each unit's `contract`, `is_runtime`, `index`, `exported` and `sources`. read_input() calls
 * it. */
void input_link(struct input *input);

/* Names the function at a tag of a linked unit, if it has that tag. */
void input_add_hint(struct input *input, struct unit *unit, uint64_t tag, const char *name);

#endif
