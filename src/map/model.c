#include "map/model.h"

#include <inttypes.h>
#include <string.h>

#include "evm/keccak.h"

uint32_t count_up_to(const void *records, uint32_t count, size_t size, uint32_t key)
{
    uint32_t low = 0;

    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;

        if (*(const uint32_t *)((const char *)records + middle * size) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

bool spans_hold(const span_vec *spans, uint32_t pc)
{
    const uint32_t begun = count_up_to(spans->at, spans->count, sizeof *spans->at, pc);

    return begun > 0 && pc < spans->at[begun - 1].end;
}

struct map_place place_of_range(struct source_range range)
{
    if (range.source < 0 || range.begin < 0 || range.end < range.begin)
        return NO_PLACE;
    return (struct map_place){(uint32_t)range.source, (uint32_t)range.begin, (uint32_t)range.end,
                              NO_ID, NO_ID};
}

bool place_holds(const struct map_place *outer, const struct map_place *inner)
{
    return outer->source == inner->source && outer->begin <= inner->begin &&
           inner->end <= outer->end;
}

const char *hash_text(const void *bytes, size_t size, struct arena *arena)
{
    const word digest = keccak256(bytes, size);

    return arena_printf(arena, "0x%016" PRIx64 "%016" PRIx64 "%016" PRIx64 "%016" PRIx64,
                        digest.limb[3], digest.limb[2], digest.limb[1], digest.limb[0]);
}

const char *hash_bytecode(const struct map_unit *unit, const uint8_t *bytes, struct arena *arena)
{
    if (unit->holes.count == 0)
        return hash_text(bytes, unit->size, arena);

    uint8_t *blanked = arena_copy(arena, bytes, unit->size, 1);

    VEC_EACH (hole, &unit->holes)
        memset(blanked + hole->offset, 0, hole->size);
    return hash_text(blanked, unit->size, arena);
}

bool is_helpers_place(const struct unit *unit, struct map_place place)
{
    const struct map_place whole = place_of_range(unit->range);

    return unit->yul != NULL && place.source == whole.source && place.begin == whole.begin &&
           place.end == whole.end;
}
