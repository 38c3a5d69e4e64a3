#include "opt/memory/location.h"

#include "analysis/calls.h"
#include "analysis/effects.h"

enum {
    OFFSET_BITS = KECCAK_GAP_BITS - 1, /* of a constant that counts as an offset */
    MODEST_BITS = 20 /* of an address or a length that no one would use to exhaust the gas */
};

/* No base that the zones leave out; nothing is comparable to it. */
#define ANYWHERE (NO_ID - 1)

/* A value is base + index + offset. */
struct address_parts {
    value_id base;
    value_id index;
    int32_t offset;
    uint32_t family;
    bool is_known; /* the value has been taken apart */
    bool in_heap;  /* it is a heap pointer */
};

static bool as_offset(word number, int32_t *offset)
{
    const bool negative = word_bit(number, WORD_BITS - 1);
    const uint64_t size = word_clamp(negative ? word_negate(number) : number);

    if (size >> OFFSET_BITS != 0)
        return false;
    *offset = negative ? -(int32_t)size : (int32_t)size;
    return true;
}

static struct address_parts whole_value(value_id value)
{
    return (struct address_parts){.base = value, .index = NO_ID, .is_known = true};
}

static struct address_parts constant_parts(const struct addresses *addresses, value_id value)
{
    const struct program *program = addresses->fn->program;
    const struct constant *constant = ir_constant_of(program, value);
    const bool shifted = constant->kind == CONSTANT_HEAP_SHIFT;
    struct address_parts parts = whole_value(value);

    parts.in_heap = is_heap_constant(program, value);
    /* Only a memory-safe program has its heap shifted. */
    if ((constant->kind == CONSTANT_NUMBER || shifted) &&
        as_offset(constant->number, &parts.offset))
        parts.base = shifted && program->memory_safe ? addresses->heap : NO_ID;
    return parts;
}

static struct address_parts parts_of(const struct addresses *addresses, value_id value)
{
    if (ir_is_constant(value))
        return constant_parts(addresses, value);
    return addresses->parts[value].is_known ? addresses->parts[value] : whole_value(value);
}

static struct address_parts operand_parts(const struct addresses *addresses, value_id value,
                                          uint32_t index)
{
    return parts_of(addresses, ir_arg(addresses->fn, value, index));
}

static bool is_step(const struct addresses *addresses, value_id value)
{
    return value_bound(&addresses->bounds, value).is_step;
}

/* Of two terms, the base is the one that points into the heap, or else the one that may be large.
 */
static bool is_better_base(const struct addresses *addresses, value_id term, value_id other)
{
    return is_step(addresses, other) && !is_heap_pointer(addresses, other) &&
           (ir_is_constant(term) || is_heap_pointer(addresses, term) || !is_step(addresses, term));
}

/* A sum keeps at most two terms that are not constant; past that, it is a base of its own. */
static struct address_parts add_parts(const struct addresses *addresses, value_id sum)
{
    struct address_parts a = operand_parts(addresses, sum, 0);
    struct address_parts b = operand_parts(addresses, sum, 1);
    struct address_parts parts = whole_value(sum);
    const value_id terms[] = {a.base, a.index, b.base, b.index};
    value_id kept[COUNT_OF(terms)] = {NO_ID, NO_ID};
    uint32_t count = 0;
    int32_t offset;

    for (size_t i = 0; i < COUNT_OF(terms); i++)
        if (terms[i] != NO_ID)
            kept[count++] = terms[i];
    if (count <= 2 && !__builtin_add_overflow(a.offset, b.offset, &offset)) {
        parts.base = MIN_OF(kept[0], kept[1]);
        parts.index = MAX_OF(kept[0], kept[1]);
        parts.offset = offset;
    }
    if (parts.index != NO_ID && is_better_base(addresses, parts.index, parts.base)) {
        const value_id index = parts.base;

        parts.base = parts.index;
        parts.index = index;
    }
    parts.in_heap = (a.in_heap && operand_bound(&addresses->bounds, sum, 1).is_step) ||
                    (b.in_heap && operand_bound(&addresses->bounds, sum, 0).is_step);
    return parts;
}

void revise_address(const struct addresses *addresses, value_id value)
{
    struct address_parts parts =
        ir_op(addresses->fn, value) == OP_ADD ? add_parts(addresses, value) : whole_value(value);

    parts.in_heap |= addresses->heap_pointers[value];
    addresses->parts[value] = parts;
}

void equate_address(const struct addresses *addresses, value_id value, value_id same)
{
    struct address_parts parts = parts_of(addresses, same);

    parts.in_heap |= addresses->parts[value].in_heap;
    addresses->parts[value] = parts;
}

struct addresses find_addresses(struct function *fn, struct bounds bounds)
{
    const struct addresses addresses = {
        .fn = fn,
        .bounds = bounds,
        .heap_pointers = find_heap_pointers(&bounds),
        .parts = ARENA_NEW(fn->program->scratch, struct address_parts, fn->instrs.count),
        .heap = ir_constant(fn->program, CONSTANT_HEAP_SHIFT, 0, word_of(0)),
    };

    VEC_EACH (block, &fn->order) {
        VEC_EACH (phi, &ir_block(fn, *block)->phis)
            revise_address(&addresses, *phi);
        VEC_EACH (value, &ir_block(fn, *block)->body)
            revise_address(&addresses, *value);
    }
    return addresses;
}

static bool is_hash(const struct addresses *addresses, const struct address_parts *parts)
{
    return parts->base != NO_ID && parts->index == NO_ID &&
           ir_op(addresses->fn, parts->base) == OP_KECCAK256;
}

void note_mapping_entry(const struct addresses *addresses, value_id hash, value_id slot)
{
    const struct address_parts parts = parts_of(addresses, slot);
    const uint32_t outer = is_hash(addresses, &parts) ? addresses->parts[parts.base].family : 0;

    if (parts.base == NO_ID || outer != 0)
        addresses->parts[hash].family =
            (uint32_t)hash_mix(hash_mix(1, outer), (uint32_t)parts.offset);
}

bool is_heap_pointer(const struct addresses *addresses, value_id value)
{
    return parts_of(addresses, value).in_heap;
}

bool address_difference(const struct addresses *addresses, value_id a, value_id b,
                        int64_t *difference)
{
    const struct address_parts first = parts_of(addresses, a);
    const struct address_parts second = parts_of(addresses, b);

    *difference = (int64_t)first.offset - second.offset;
    return first.base == second.base && first.index == second.index;
}

struct location location_in(unsigned zones)
{
    return (struct location){
        .base = ANYWHERE, .index = NO_ID, .end = UNBOUNDED, .zones = (uint16_t)zones};
}

struct location fixed_location(value_id base, int64_t start, int64_t end)
{
    const bool is_placed = start >= (base == NO_ID ? 0 : RESERVED_MEMORY_END);

    return (struct location){
        .base = base,
        .index = NO_ID,
        .start = start,
        .end = end,
        .zones = is_placed ? zones_between((uint64_t)start, (uint64_t)end) : ZONES_OF_MEMORY,
    };
}

static struct location location_at(const struct addresses *addresses,
                                   const struct address_parts *parts, int64_t size)
{
    return (struct location){
        .base = parts->base,
        .index = parts->index,
        .start = parts->offset,
        .end = size == UNBOUNDED ? UNBOUNDED : parts->offset + size,
        .forward = parts->index == NO_ID || is_step(addresses, parts->index),
    };
}

bool is_modest(const struct addresses *addresses, value_id user, uint32_t operand)
{
    const struct address_parts parts = operand_parts(addresses, user, operand);
    uint64_t most = operand_bound(&addresses->bounds, user, operand).most;

    if ((parts.base == NO_ID || parts.base == addresses->heap) && parts.offset >= 0) {
        const uint64_t index =
            parts.index == NO_ID ? 0 : value_bound(&addresses->bounds, parts.index).most;

        most = MIN_OF(most, index + (uint64_t)parts.offset);
    }
    return most >> MODEST_BITS == 0;
}

/* The source of a copy counts as well as its target. */
static bool is_risky(const struct addresses *addresses, value_id value)
{
    MEMORY_USE_EACH (use, ir_op(addresses->fn, value))
        if (!is_modest(addresses, value, use->address) ||
            (use->length != 0 && !is_modest(addresses, value, use->length)))
            return true;
    return false;
}

/* The zones of a range of known size. They follow from its terms alone, never from the branches
 * above the access, since what is known of such a range is carried to other paths. */
static unsigned zones_by_terms(const struct addresses *addresses, const struct location *location)
{
    struct bound index = {.is_step = true};

    if (location->index != NO_ID)
        index = value_bound(&addresses->bounds, location->index);
    if (!index.is_step || location->start + index.least < 0)
        return ZONES_OF_MEMORY;
    if (location->base == NO_ID || location->base == addresses->heap)
        return fixed_location(location->base, location->start + index.least,
                              location->end + index.most)
            .zones;
    return is_heap_pointer(addresses, location->base) ? ZONE_HEAP : ZONES_OF_MEMORY;
}

static struct access memory_access(const struct addresses *addresses, value_id value,
                                   const struct memory_use *use)
{
    struct address_parts parts = operand_parts(addresses, value, use->address);
    int64_t size = use->size != 0 ? use->size : UNBOUNDED;

    if (use->length != 0) {
        const struct address_parts length = operand_parts(addresses, value, use->length);

        if (length.base == NO_ID && length.offset >= 0)
            size = length.offset;
    }
    if (parts.index == NO_ID && !ir_is_constant(parts.base) && is_step(addresses, parts.base) &&
        !is_heap_pointer(addresses, parts.base)) {
        parts.index = parts.base;
        parts.base = NO_ID;
    }
    struct location location = location_at(addresses, &parts, size);
    if (size == UNBOUNDED)
        location.zones = parts.in_heap ? ZONE_HEAP : bounded_zones(&addresses->bounds, value, use);
    else if (size != 0)
        location.zones = zones_by_terms(addresses, &location);
    return (struct access){location, use->kind, size != UNBOUNDED, is_risky(addresses, value)};
}

static struct access slot_access(const struct addresses *addresses, value_id value,
                                 enum use_kind kind, unsigned low_zone, unsigned hashed_zone)
{
    const struct address_parts parts = operand_parts(addresses, value, 0);
    struct location location = location_at(addresses, &parts, 1);
    const word *number = ir_number_of(addresses->fn->program, ir_arg(addresses->fn, value, 0));

    location.zones = (uint16_t)(low_zone | hashed_zone);
    location.hashed = is_hash(addresses, &parts);
    if (location.hashed)
        location.family = addresses->parts[parts.base].family;
    if (location.hashed || (number != NULL && parts.base != NO_ID))
        location.zones = (uint16_t)hashed_zone;
    else if (parts.base == NO_ID && parts.offset >= 0)
        location.zones = (uint16_t)low_zone;
    return (struct access){.location = location, .kind = kind, .whole = true};
}

static unsigned zones_of_state(unsigned state)
{
    return (state & STATE_MEMORY ? ZONES_OF_MEMORY : 0) |
           (state & STATE_STORAGE ? ZONES_OF_STORAGE : 0) |
           (state & STATE_TRANSIENT ? ZONES_OF_TRANSIENT : 0);
}

static uint32_t list_slot_access(const struct addresses *addresses, value_id value,
                                 struct access *access)
{
    const enum op op = ir_op(addresses->fn, value);
    const enum use_kind kind = op == OP_SLOAD || op == OP_TLOAD ? USE_READ : USE_WRITE;

    if (op == OP_SLOAD || op == OP_SSTORE)
        *access = slot_access(addresses, value, kind, ZONE_LOW_SLOT, ZONE_HASHED_SLOT);
    else if (op == OP_TLOAD || op == OP_TSTORE)
        *access = slot_access(addresses, value, kind, ZONE_LOW_TRANSIENT, ZONE_HASHED_TRANSIENT);
    else
        return 0;
    return 1;
}

uint32_t list_accesses(const struct addresses *addresses, value_id value,
                       struct access accesses[MAX_ACCESSES])
{
    const struct function *fn = addresses->fn;
    const struct instr *instr = ir_instr(fn, value);
    unsigned reads = zones_of_state(instr_reads(fn, instr));
    unsigned writes = zones_of_state(instr_writes(fn, instr));

    if ((reads | writes) == 0)
        return 0;
    uint32_t count = list_slot_access(addresses, value, accesses);
    if (count != 0)
        return count;
    if (instr->op == IR_CALL) {
        reads &= ~(unsigned)summary_of(ir_callee(fn, instr))->ignored_zones;
        writes &= ~(unsigned)summary_of(ir_callee(fn, instr))->spared_zones;
    } else if (instr->op != OP_GAS && instr->op != ITEM_VERBATIM) {
        reads &= ZONES_OF_SLOTS;
        writes &= ZONES_OF_SLOTS;
    }
    if (reads != 0)
        accesses[count++] = (struct access){.location = location_in(reads), .kind = USE_READ};
    MEMORY_USE_EACH (use, instr->op) {
        accesses[count] = memory_access(addresses, value, use);
        count += accesses[count].location.zones != 0;
    }
    if (writes != 0)
        accesses[count++] =
            (struct access){.location = location_in(writes), .kind = USE_PARTIAL_WRITE};
    return count;
}

static unsigned space_of(unsigned zones)
{
    if (zones & ZONES_OF_MEMORY)
        return ZONES_OF_MEMORY;
    return zones & ZONES_OF_STORAGE ? ZONES_OF_STORAGE : ZONES_OF_TRANSIENT;
}

bool is_comparable(const struct location *a, const struct location *b)
{
    return a->base == b->base && a->index == b->index && a->base != ANYWHERE &&
           space_of(a->zones) == space_of(b->zones);
}

/* Whether `indexed` starts past the end of `plain`, whatever its index. */
static bool lies_beyond(const struct location *indexed, const struct location *plain)
{
    return indexed->base == plain->base && plain->index == NO_ID && indexed->forward &&
           plain->base != ANYWHERE && indexed->start >= plain->end;
}

static bool is_number(const struct location *location)
{
    return location->base < ANYWHERE && ir_is_constant(location->base) &&
           location->index == NO_ID &&
           (location->zones == ZONE_HASHED_SLOT || location->zones == ZONE_HASHED_TRANSIENT);
}

bool may_overlap(const struct location *a, const struct location *b)
{
    if ((a->zones & b->zones) == 0)
        return false;
    if (is_comparable(a, b))
        return a->start < b->end && b->start < a->end;
    if (a->hashed && b->hashed)
        return a->start == b->start && (a->family == b->family || a->family == 0 || b->family == 0);
    return !(is_number(a) && is_number(b)) && !lies_beyond(a, b) && !lies_beyond(b, a);
}
