#include "write/linked.h"

enum {
    PLACEHOLDER_HASH_BYTES = 17
};

struct linked_code link_code(const struct compiled *unit, const struct libraries *libraries,
                             struct arena *arena)
{
    struct linked_code code = {0};
    uint8_t *patched = NULL;

    if (unit == NULL)
        return code;
    code.bytes = blob_of_vec(&unit->bytecode.bytes);
    VEC_EACH (hole, &unit->bytecode.libraries) {
        const struct library *library = libraries_find(libraries, hole->name);

        if (library == NULL) {
            VEC_PUSH(arena, &code.unlinked, *hole);
            continue;
        }
        if (patched == NULL)
            code.bytes.bytes = patched = arena_copy(arena, code.bytes.bytes, code.bytes.size, 1);
        memcpy(patched + hole->offset, library->address.bytes, ADDRESS_BYTES);
    }
    return code;
}

const char *library_placeholder(const char *name, struct arena *arena)
{
    uint8_t hash[WORD_BYTES];
    byte_vec digits = {0};

    word_to_bytes(library_hash(name), hash);
    hex_append(arena, &digits, (struct blob){hash, PLACEHOLDER_HASH_BYTES});
    return arena_printf(arena, "__$%s$__", text_string(arena, &digits));
}

void append_code_hex(struct arena *arena, byte_vec *out, const struct linked_code *code)
{
    const size_t start = out->count;

    hex_append(arena, out, code->bytes);
    VEC_EACH (hole, &code->unlinked) {
        const struct blob placeholder = blob_of(library_placeholder(hole->name, arena));

        memcpy(out->at + start + 2 * (size_t)hole->offset, placeholder.bytes, placeholder.size);
    }
}
