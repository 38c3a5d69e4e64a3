/* outline.h - the objects and data of a text. Their code is only delimited here, so errors in it
 * wait for yul_parse(). An outline never changes once made, and threads may share it. */
#ifndef EVMSPILL_YUL_OUTLINE_H
#define EVMSPILL_YUL_OUTLINE_H

#include "support/names.h"
#include "yul/source.h"

/* The data of this name ends its object's bytecode. Like all names with a dot, code cannot use it.
 */
#define YUL_METADATA_NAME ".metadata"

struct yul_file {
    int32_t index; /* as ranges give it */
    const char *name;
};

/* An object's @use-src. Objects within it do not inherit it. */
struct yul_file_table {
    bool is_given;
    VEC(struct yul_file) list; /* as written; each index once, but with gaps */
    struct table by_index;     /* places in `list` */
};

struct yul_member {
    struct blob name;
    const struct yul_object *object; /* NULL for data */
    struct blob data;
};

struct yul_object {
    const struct yul_source *source;
    uint32_t offset;
    struct blob name; /* "object" for a bare block; solc's own are like "Vault_57_deployed" */
    struct yul_file_table files;
    struct blob code; /* in the text: the block, and the documenting comment before it if any */
    blob_vec strings; /* the bytes of each string literal in the code */
    VEC(struct yul_member) members; /* as written */
    struct names member_names;      /* IDs are places in `members` */
    uint64_t hash;                  /* the same for objects that yul_objects_equal() */
};

/* One outermost object. solc prints banners only when it is asked for more than Yul. */
struct yul_contract {
    struct blob banner;              /* the whole line "======= file:Name =======", or empty */
    const struct yul_object *object; /* NULL where solc has no code, as for an interface */
};

typedef VEC(struct yul_contract) yul_contract_vec;

/* `source.text` is an object or a block, which gives one contract with an object, or what solc
 * prints for --ir or --ir-optimized. A byte order mark is dropped, and offsets count from after it.
 * Bad input raises FAULT_INPUT. */
yul_contract_vec yul_outline(struct yul_source source, struct arena *arena);

/* The object or data that a name for datasize() leads to, one step at each dot; else NULL. */
const struct yul_member *yul_find_member(const struct yul_object *object, struct blob path);

#endif
