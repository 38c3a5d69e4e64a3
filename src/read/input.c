#include "read/input.h"

#include "io/text.h"

struct contract *input_find_contract(const struct input *input, const char *name, size_t length)
{
    const uint64_t hash = hash_bytes(0, name, length);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&input->contract_by_name, hash, &cursor)) != NO_ID;)
        if (blob_is((struct blob){(const uint8_t *)name, length}, input->contracts.at[id].name))
            return &input->contracts.at[id];
    return NULL;
}

/* "build/Token.asm" holds "Token.asm:Token". The directory is left out, or it would show in maps.
 */
static const char *name_after_path(const struct input *input)
{
    const char *slash = strrchr(input->path, '/');
    const char *file = slash != NULL ? slash + 1 : input->path;
    const char *stem = file + strspn(file, "<.:");

    return arena_printf(input->arena, "%s:%.*s", file, (int)strcspn(stem, ">.:"), stem);
}

struct contract *input_add_contract(struct input *input, const char *name)
{
    struct arena *arena = input->arena;

    name = name != NULL ? arena_string(arena, name, strlen(name)) : name_after_path(input);
    const size_t length = strlen(name);
    const char *colon = strrchr(name, ':');
    if (input_find_contract(input, name, length) != NULL)
        trap_raise(arena->trap, FAULT_INPUT, "%s: the contract %s appears twice", input->path,
                   name);
    table_add(arena, &input->contract_by_name, hash_bytes(0, name, length), input->contracts.count);
    VEC_PUSH(arena, &input->contracts,
             (struct contract){
                 .name = name,
                 .file = arena_string(arena, name, colon != NULL ? (size_t)(colon - name) : 0),
                 .short_name = colon != NULL ? colon + 1 : name,
             });
    return &VEC_LAST(&input->contracts);
}
