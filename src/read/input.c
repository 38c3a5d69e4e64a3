#include "read/input.h"

#include "support/text.h"

struct contract *input_find_contract(const struct input *input, const char *name, size_t length)
{
    const uint32_t id =
        names_find(&input->contract_names, (struct blob){(const uint8_t *)name, length});

    return id != NO_ID ? &input->contracts.at[id] : NULL;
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
    const char *colon = strrchr(name, ':');
    if (names_intern(&input->contract_names, blob_of(name), arena) < input->contracts.count)
        trap_raise(arena->trap, FAULT_INPUT, "%s: the contract %s appears twice", input->path,
                   name);
    VEC_PUSH(arena, &input->contracts,
             (struct contract){
                 .name = name,
                 .file = arena_string(arena, name, colon != NULL ? (size_t)(colon - name) : 0),
                 .short_name = colon != NULL ? colon + 1 : name,
             });
    return &VEC_LAST(&input->contracts);
}
