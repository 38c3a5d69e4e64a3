#include "opt/memory/location.h"

#include <limits.h>

enum {
    OFFSET_BITS = 31, /* of a constant that counts as an offset */
    MODEST_BITS = 20, /* of an address or a length that any call can afford */
    SIZE_BITS = 64,
    COUNTER_BITS = 96,  /* a counter that starts small cannot pass this before gas runs out */
    FORWARD_BITS = 200, /* of an index that cannot wrap an affordable address around */
    LOW_SLOT_BITS = 128
};

/* No base that the zones leave out; nothing is comparable to it. */
#define ANYWHERE (NO_ID - 1)

/* A value is base + index + offset. */
struct address_parts {
    value_id base;
    value_id index;
    int32_t offset;
    uint32_t family;
    uint16_t bits;  /* a bound on the value; 0 until it is taken apart */
    bool allocated; /* see comes_from_allocator() */
    bool in_heap;   /* as an address, it is at least 0x80 */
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

static struct address_parts whole_value(value_id value, unsigned bits)
{
    return (struct address_parts){.base = value, .index = NO_ID, .bits = (uint16_t)bits};
}

static struct address_parts constant_parts(const struct addresses *addresses, value_id value)
{
    const struct program *program = addresses->fn->program;
    const struct constant *constant = ir_constant_of(program, value);
    const bool shifted = constant->kind == CONSTANT_HEAP_SHIFT;
    struct address_parts parts = whole_value(value, WORD_BITS);

    if (constant->kind == CONSTANT_NUMBER)
        parts.bits = (uint16_t)MAX_OF(word_bit_length(constant->number), 1);
    if ((constant->kind != CONSTANT_NUMBER && !shifted) ||
        !as_offset(constant->number, &parts.offset))
        return parts;
    /* Only a memory-safe program has its heap shifted. */
    parts.allocated = shifted && program->memory_safe;
    parts.base = parts.allocated ? addresses->heap : NO_ID;
    parts.in_heap = parts.offset >= RESERVED_MEMORY_END;
    if (shifted && parts.offset >= 0)
        parts.bits = OFFSET_BITS + 1;
    return parts;
}

static struct address_parts parts_of(const struct addresses *addresses, value_id value)
{
    if (ir_is_constant(value))
        return constant_parts(addresses, value);
    return addresses->parts[value].bits != 0 ? addresses->parts[value]
                                             : whole_value(value, WORD_BITS);
}

static struct address_parts operand_parts(const struct addresses *addresses, value_id value,
                                          uint32_t index)
{
    return parts_of(addresses, ir_arg(addresses->fn, value, index));
}

static bool is_forward(const struct address_parts *parts)
{
    return parts->bits <= FORWARD_BITS;
}

/* A sum keeps at most two terms that are not constant; past that, it is a base of its own. */
static struct address_parts add_parts(const struct addresses *addresses, value_id sum)
{
    struct address_parts a = operand_parts(addresses, sum, 0);
    struct address_parts b = operand_parts(addresses, sum, 1);
    struct address_parts parts = whole_value(sum, MIN_OF(MAX_OF(a.bits, b.bits) + 1, WORD_BITS));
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
    if (parts.index != NO_ID && parts_of(addresses, parts.base).bits <= FORWARD_BITS &&
        (ir_is_constant(parts.index) || parts_of(addresses, parts.index).bits > FORWARD_BITS)) {
        const value_id index = parts.base;

        parts.base = parts.index;
        parts.index = index;
    }
    parts.allocated = a.allocated || b.allocated;
    parts.in_heap = (a.in_heap && is_forward(&b) && (a.allocated || is_forward(&a))) ||
                    (b.in_heap && is_forward(&a) && (b.allocated || is_forward(&b)));
    return parts;
}

/* Whether `value` is `phi` plus a constant that is not negative. */
static bool steps_forward(const struct function *fn, value_id value, value_id phi)
{
    if (ir_op(fn, value) != OP_ADD || ir_arg(fn, value, 0) != phi)
        return false;
    const word *step = ir_number_of(fn->program, ir_arg(fn, value, 1));
    return step != NULL && word_bit_length(*step) <= OFFSET_BITS;
}

static struct address_parts phi_parts(const struct addresses *addresses, value_id phi)
{
    const struct function *fn = addresses->fn;
    struct address_parts parts = whole_value(phi, COUNTER_BITS);

    parts.allocated = parts.in_heap = true;
    for (uint32_t i = 0; i < ir_instr(fn, phi)->arg_count; i++) {
        const value_id input = ir_arg(fn, phi, i);

        if (input == phi || steps_forward(fn, input, phi))
            continue;
        const struct address_parts from = parts_of(addresses, input);
        parts.bits = MAX_OF(parts.bits, from.bits);
        parts.allocated &= from.allocated;
        parts.in_heap &= from.in_heap;
    }
    parts.bits = (uint16_t)MIN_OF(parts.bits + 1, WORD_BITS);
    return parts;
}

static unsigned result_bits(const struct addresses *addresses, value_id value)
{
    const struct function *fn = addresses->fn;
    const enum op op = ir_op(fn, value);

    if (op == OP_RETURNDATASIZE || op == OP_CALLDATASIZE)
        return SIZE_BITS;
    if (op == OP_BYTE || op == OP_ISZERO || op == OP_LT || op == OP_GT || op == OP_EQ)
        return CHAR_BIT;
    if (op != OP_AND && op != OP_MUL && op != OP_SHL)
        return WORD_BITS;
    const struct address_parts a = operand_parts(addresses, value, 0);
    const struct address_parts b = operand_parts(addresses, value, 1);

    if (op == OP_AND)
        return MIN_OF(a.bits, b.bits);
    if (op == OP_MUL)
        return MIN_OF(a.bits + b.bits, WORD_BITS);
    if (a.base != NO_ID || a.offset < 0 || a.offset >= WORD_BITS)
        return WORD_BITS;
    return MIN_OF(b.bits + a.offset, WORD_BITS);
}

static bool loads_free_pointer(const struct addresses *addresses, value_id value)
{
    if (ir_op(addresses->fn, value) != OP_MLOAD)
        return false;
    const struct address_parts address = operand_parts(addresses, value, 0);
    return address.base == NO_ID && address.offset == FREE_POINTER_ADDRESS;
}

void revise_address(const struct addresses *addresses, value_id value)
{
    const enum op op = ir_op(addresses->fn, value);
    struct address_parts parts;

    if (op == OP_ADD) {
        parts = add_parts(addresses, value);
    } else if (op == IR_PHI) {
        parts = phi_parts(addresses, value);
    } else {
        parts = whole_value(value, result_bits(addresses, value));
        parts.allocated = parts.in_heap =
            addresses->fn->program->memory_safe && loads_free_pointer(addresses, value);
    }
    addresses->parts[value] = parts;
}

void equate_address(const struct addresses *addresses, value_id value, value_id same)
{
    struct address_parts parts = parts_of(addresses, same);

    parts.allocated |= addresses->parts[value].allocated;
    parts.in_heap |= addresses->parts[value].in_heap;
    addresses->parts[value] = parts;
}

struct addresses find_addresses(struct function *fn)
{
    const struct addresses addresses = {
        .fn = fn,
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

bool comes_from_allocator(const struct addresses *addresses, value_id value)
{
    return parts_of(addresses, value).allocated;
}

struct location stored_word(const struct addresses *addresses, struct location location,
                            value_id value)
{
    if (is_free_pointer(&location) && comes_from_allocator(addresses, value))
        location.zones = ZONE_FREE_POINTER;
    return location;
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
    struct location location = {.base = base, .index = NO_ID, .start = start, .end = end};

    if (start < 0 || (base != NO_ID && start < RESERVED_MEMORY_END)) {
        location.zones = ZONES_OF_MEMORY;
        return location;
    }
    if (start < FREE_POINTER_ADDRESS)
        location.zones |= ZONE_SCRATCH;
    if (start < EMPTY_OBJECT_ADDRESS && end > FREE_POINTER_ADDRESS)
        location.zones |= ZONE_FREE_POINTER | ZONE_BORROWED;
    if (start < RESERVED_MEMORY_END && end > EMPTY_OBJECT_ADDRESS)
        location.zones |= ZONE_EMPTY_OBJECT;
    if (end > RESERVED_MEMORY_END)
        location.zones |= ZONE_HEAP;
    return location;
}

static struct location location_at(const struct addresses *addresses,
                                   const struct address_parts *parts, int64_t size)
{
    return (struct location){
        .base = parts->base,
        .index = parts->index,
        .start = parts->offset,
        .end = size == UNBOUNDED ? UNBOUNDED : parts->offset + size,
        .forward = parts->index == NO_ID || parts_of(addresses, parts->index).bits <= FORWARD_BITS,
    };
}

static bool is_risky(const struct addresses *addresses, value_id value,
                     const struct memory_use *use)
{
    const struct function *fn = addresses->fn;
    const struct address_parts address = operand_parts(addresses, value, use->address);

    if (use->length != 0 && operand_parts(addresses, value, use->length).bits > MODEST_BITS)
        return true;
    if (address.bits <= MODEST_BITS)
        return false;
    if (address.offset >> MODEST_BITS != 0)
        return true;
    if (address.index == NO_ID && (address.base == NO_ID || address.base == addresses->heap ||
                                   loads_free_pointer(addresses, address.base)))
        return false;
    return !fn->program->memory_safe || (ir_instr(fn, value)->flags & INSTR_STRAY);
}

static struct access memory_access(const struct addresses *addresses, value_id value,
                                   const struct memory_use *use)
{
    const struct function *fn = addresses->fn;
    const struct address_parts parts = operand_parts(addresses, value, use->address);
    int64_t size = use->size != 0 ? use->size : UNBOUNDED;

    if (use->length != 0) {
        const struct address_parts length = operand_parts(addresses, value, use->length);

        if (length.base == NO_ID && length.offset >= 0)
            size = length.offset;
    }
    struct access access = {location_at(addresses, &parts, size), use->kind, size != UNBOUNDED,
                            use->kind == USE_WRITE && is_risky(addresses, value, use)};
    struct location *location = &access.location;

    if (parts.index == NO_ID && !ir_is_constant(parts.base) && is_forward(&parts) &&
        parts_of(addresses, parts.base).bits <= FORWARD_BITS) {
        location->index = parts.base;
        location->base = NO_ID;
    }
    if (size == 0)
        location->zones = 0;
    else if (parts.index == NO_ID && (parts.base == NO_ID || parts.base == addresses->heap))
        location->zones = fixed_location(parts.base, location->start, location->end).zones;
    else if (parts.in_heap)
        location->zones = ZONE_HEAP;
    else if (fn->program->memory_safe && !(ir_instr(fn, value)->flags & INSTR_STRAY))
        location->zones = ZONE_EMPTY_OBJECT | ZONE_HEAP;
    else if (fn->program->memory_safe && !(ir_instr(fn, value)->flags & INSTR_NEAR_FREE_POINTER))
        location->zones = ZONES_OF_MEMORY & ~ZONE_FREE_POINTER;
    else
        location->zones = ZONES_OF_MEMORY;
    return access;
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
    if (location.hashed ||
        (number != NULL && word_bit_length(*number) > LOW_SLOT_BITS && parts.base != NO_ID))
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
    unsigned reads = zones_of_state(ir_reads(fn, instr));
    unsigned writes = zones_of_state(ir_writes(fn, instr));

    if ((reads | writes) == 0)
        return 0;
    uint32_t count = list_slot_access(addresses, value, accesses);
    if (count != 0)
        return count;
    if (instr->op == IR_CALL) {
        reads &= ~(unsigned)ir_callee(fn, instr)->ignored_zones;
        writes &= ~(unsigned)ir_callee(fn, instr)->spared_zones;
    } else if (instr->op != OP_GAS) {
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
