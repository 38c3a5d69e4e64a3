#include "ir/hints.h"

static uint64_t key_of(function_id fn, enum hint_kind kind, uint32_t subject)
{
    return ((uint64_t)fn * HINT_KINDS + kind) << 32 | subject;
}

void ir_hint(const struct function *fn, struct hint hint)
{
    struct hints *hints = fn->program->hints;

    if (hints == NULL)
        return;
    table_set(&hints->arena, &hints->index, key_of(fn->id, hint.kind, hint.subject),
              hints->all.count);
    VEC_PUSH(&hints->arena, &hints->all, hint);
}

const struct hint *ir_find_hint(const struct hints *hints, function_id fn, enum hint_kind kind,
                                uint32_t subject)
{
    const uint32_t index =
        hints != NULL ? table_get(&hints->index, key_of(fn, kind, subject)) : NO_ID;

    return index != NO_ID ? &hints->all.at[index] : NULL;
}

void ir_clear_hints(struct hints *hints)
{
    arena_free(&hints->arena);
    *hints = (struct hints){.arena = hints->arena};
}
