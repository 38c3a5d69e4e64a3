#include "analysis/alias/alias.h"

#include "analysis/calls.h"
#include "analysis/effects.h"

enum {
    OFFSET_BITS = KECCAK_GAP_BITS - 1, /* of a constant that counts as an offset */
    DEEPEST_FLOOR = 12,
    AFFORDABLE_BITS = 20 /* of an address or a length that no one would use to exhaust the gas */
};

/* No base that the classes leave out; nothing is comparable to it. */
#define ANYWHERE (NO_ID - 1)

/* A value is base + index + offset. */
struct address_parts {
    value_id base;
    value_id index;
    int32_t offset;
    uint32_t family;
    const struct floor *floor; /* of base + index */
    bool is_known;             /* the value has been taken apart */
    bool in_heap;              /* it is a heap pointer */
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

static struct address_parts constant_parts(const struct alias_analysis *aliases, value_id value)
{
    const struct program *program = aliases->fn->program;
    const struct constant *constant = ir_constant_of(program, value);
    const bool shifted = constant->kind == CONSTANT_HEAP_SHIFT;
    struct address_parts parts = whole_value(value);

    parts.in_heap = is_heap_constant(program, value);
    /* Only a memory-safe program has its heap shifted. */
    if ((constant->kind == CONSTANT_NUMBER || shifted) &&
        as_offset(constant->number, &parts.offset))
        parts.base = shifted && program->memory_safe ? aliases->heap : NO_ID;
    return parts;
}

static struct address_parts parts_of(const struct alias_analysis *aliases, value_id value)
{
    if (ir_is_constant(value))
        return constant_parts(aliases, value);
    return aliases->parts[value].is_known ? aliases->parts[value] : whole_value(value);
}

static struct address_parts operand_parts(const struct alias_analysis *aliases, value_id value,
                                          uint32_t index)
{
    return parts_of(aliases, ir_arg(aliases->fn, value, index));
}

static bool is_step(const struct alias_analysis *aliases, value_id value)
{
    return value_bound(&aliases->bounds, value).is_step;
}

/* Of two terms, the base is the one that points into the heap, or else the one that may be large.
 */
static bool is_better_base(const struct alias_analysis *aliases, value_id term, value_id other)
{
    return is_step(aliases, other) && !is_heap_pointer(aliases, other) &&
           (ir_is_constant(term) || is_heap_pointer(aliases, term) || !is_step(aliases, term));
}

/* Which operand of a sum is an address that the other steps up from, or NO_ID. */
static uint32_t lower_operand(const struct alias_analysis *aliases, value_id sum)
{
    uint32_t lower = NO_ID;

    for (uint32_t i = 0; i < 2; i++)
        if (operand_bound(&aliases->bounds, sum, 1 - i).is_step &&
            (lower == NO_ID || operand_parts(aliases, sum, i).in_heap))
            lower = i;
    return lower;
}

static const struct floor *floor_of_sum(const struct alias_analysis *aliases, value_id sum,
                                        const struct address_parts *parts)
{
    for (uint32_t i = 0; i < 2; i++) {
        const struct address_parts operand = operand_parts(aliases, sum, i);

        if (operand.base == parts->base && operand.index == parts->index)
            return operand.floor;
    }
    const uint32_t lower = lower_operand(aliases, sum);
    if (lower == NO_ID)
        return NULL;
    const struct address_parts under = operand_parts(aliases, sum, lower);
    const int64_t rise = operand_bound(&aliases->bounds, sum, 1 - lower).least;
    const struct floor floor = {under.base, under.index, under.offset + rise - parts->offset,
                                under.floor};
    return arena_copy(aliases->fn->program->scratch, &floor, 1, sizeof floor);
}

/* A sum keeps at most two terms that are not constant; past that, it is a base of its own. */
static struct address_parts add_parts(const struct alias_analysis *aliases, value_id sum)
{
    struct address_parts a = operand_parts(aliases, sum, 0);
    struct address_parts b = operand_parts(aliases, sum, 1);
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
    if (parts.index != NO_ID && is_better_base(aliases, parts.index, parts.base)) {
        const value_id index = parts.base;

        parts.base = parts.index;
        parts.index = index;
    }
    parts.floor = floor_of_sum(aliases, sum, &parts);
    parts.in_heap = (a.in_heap && operand_bound(&aliases->bounds, sum, 1).is_step) ||
                    (b.in_heap && operand_bound(&aliases->bounds, sum, 0).is_step);
    return parts;
}

void revise_address(const struct alias_analysis *aliases, value_id value)
{
    struct address_parts parts =
        ir_op(aliases->fn, value) == OP_ADD ? add_parts(aliases, value) : whole_value(value);

    parts.in_heap |= aliases->heap_pointers[value];
    aliases->parts[value] = parts;
}

void equate_address(const struct alias_analysis *aliases, value_id value, value_id same)
{
    struct address_parts parts = parts_of(aliases, same);

    parts.in_heap |= aliases->parts[value].in_heap;
    aliases->parts[value] = parts;
}

struct alias_analysis analyse_aliases(struct function *fn, struct bounds bounds)
{
    const struct alias_analysis aliases = {
        .fn = fn,
        .bounds = bounds,
        .heap_pointers = find_heap_pointers(&bounds),
        .parts = ARENA_NEW(fn->program->scratch, struct address_parts, fn->instrs.count),
        .heap = ir_constant(fn->program, CONSTANT_HEAP_SHIFT, 0, word_of(0)),
    };

    VEC_EACH (block, &fn->order) {
        VEC_EACH (phi, &ir_block(fn, *block)->phis)
            revise_address(&aliases, *phi);
        VEC_EACH (value, &ir_block(fn, *block)->body)
            revise_address(&aliases, *value);
    }
    return aliases;
}

static bool is_hash(const struct alias_analysis *aliases, const struct address_parts *parts)
{
    return parts->base != NO_ID && parts->index == NO_ID &&
           ir_op(aliases->fn, parts->base) == OP_KECCAK256;
}

void note_mapping_entry(const struct alias_analysis *aliases, value_id hash, value_id slot)
{
    const struct address_parts parts = parts_of(aliases, slot);
    const uint32_t outer = is_hash(aliases, &parts) ? aliases->parts[parts.base].family : 0;

    if (parts.base == NO_ID || outer != 0)
        aliases->parts[hash].family =
            (uint32_t)hash_mix(hash_mix(1, outer), (uint32_t)parts.offset);
}

bool is_heap_pointer(const struct alias_analysis *aliases, value_id value)
{
    return parts_of(aliases, value).in_heap;
}

bool address_difference(const struct alias_analysis *aliases, value_id a, value_id b,
                        int64_t *difference)
{
    const struct address_parts first = parts_of(aliases, a);
    const struct address_parts second = parts_of(aliases, b);

    *difference = (int64_t)first.offset - second.offset;
    return first.base == second.base && first.index == second.index;
}

struct memory_location location_in(unsigned classes)
{
    return (struct memory_location){.base = ANYWHERE,
                                    .index = NO_ID,
                                    .end = UNBOUNDED,
                                    .span.last = UINT32_MAX,
                                    .classes = (uint16_t)classes};
}

struct memory_location fixed_location(value_id base, int64_t start, int64_t end)
{
    const bool is_placed = start >= (base == NO_ID ? 0 : RESERVED_MEMORY_END);

    return (struct memory_location){
        .base = base,
        .index = NO_ID,
        .start = start,
        .end = end,
        .classes = is_placed ? classes_between((uint64_t)start, (uint64_t)end) : MEMORY_CLASSES,
    };
}

static struct memory_location location_at(const struct alias_analysis *aliases,
                                          const struct address_parts *parts, int64_t size)
{
    return (struct memory_location){
        .base = parts->base,
        .index = parts->index,
        .start = parts->offset,
        .end = size == UNBOUNDED ? UNBOUNDED : parts->offset + size,
        .floor = parts->floor,
        .forward = parts->index == NO_ID || is_step(aliases, parts->index),
    };
}

bool is_affordable(const struct alias_analysis *aliases, value_id user, uint32_t operand)
{
    const struct address_parts parts = operand_parts(aliases, user, operand);
    uint64_t most = operand_bound(&aliases->bounds, user, operand).most;

    if ((parts.base == NO_ID || parts.base == aliases->heap) && parts.offset >= 0) {
        const uint64_t index =
            parts.index == NO_ID ? 0 : value_bound(&aliases->bounds, parts.index).most;

        most = MIN_OF(most, index + (uint64_t)parts.offset);
    }
    return most >> AFFORDABLE_BITS == 0;
}

/* The source of a copy counts as well as its target. */
static bool may_exhaust_gas(const struct alias_analysis *aliases, value_id value)
{
    MEMORY_USE_EACH (use, ir_op(aliases->fn, value))
        if (!is_affordable(aliases, value, use->address) ||
            (use->length != 0 && !is_affordable(aliases, value, use->length)))
            return true;
    return false;
}

/* The classes of a range of known size, by its terms alone. */
static unsigned classes_by_terms(const struct alias_analysis *aliases,
                                 const struct memory_location *location)
{
    struct bound index = {.is_step = true};

    if (location->index != NO_ID)
        index = value_bound(&aliases->bounds, location->index);
    if (!index.is_step || location->start + index.least < 0)
        return MEMORY_CLASSES;
    if (location->base == NO_ID || location->base == aliases->heap)
        return fixed_location(location->base, location->start + index.least,
                              location->end + index.most)
            .classes;
    return is_heap_pointer(aliases, location->base) ? CLASS_HEAP : MEMORY_CLASSES;
}

static struct access memory_access(const struct alias_analysis *aliases, value_id value,
                                   const struct memory_use *use)
{
    struct address_parts parts = operand_parts(aliases, value, use->address);
    int64_t size = use->size != 0 ? use->size : UNBOUNDED;

    if (use->length != 0) {
        const struct address_parts length = operand_parts(aliases, value, use->length);

        if (length.base == NO_ID && length.offset >= 0)
            size = length.offset;
    }
    if (parts.index == NO_ID && !ir_is_constant(parts.base) && is_step(aliases, parts.base) &&
        !is_heap_pointer(aliases, parts.base)) {
        parts.index = parts.base;
        parts.base = NO_ID;
    }
    struct memory_location location = location_at(aliases, &parts, size);
    if (size != 0 && parts.in_heap)
        location.classes = CLASS_HEAP;
    else if (size == UNBOUNDED)
        location.classes = bounded_classes(&aliases->bounds, value, use);
    else if (size != 0)
        location.classes = classes_by_terms(aliases, &location);
    const value_id length =
        size == UNBOUNDED && use->length != 0 ? ir_arg(aliases->fn, value, use->length) : NO_ID;
    return (struct access){location, use->kind, length, size != UNBOUNDED,
                           may_exhaust_gas(aliases, value)};
}

static struct access slot_access(const struct alias_analysis *aliases, value_id value,
                                 enum use_kind kind, unsigned low_class, unsigned hashed_class)
{
    const struct address_parts parts = operand_parts(aliases, value, 0);
    const value_id slot = ir_arg(aliases->fn, value, 0);
    struct memory_location location = location_at(aliases, &parts, 1);

    location.floor = NULL;
    location.span = value_span(&aliases->bounds, slot);
    location.numbered = ir_number_of(aliases->fn->program, slot) != NULL;
    location.classes = (uint16_t)(low_class | hashed_class);
    location.hashed = is_hash(aliases, &parts);
    if (location.hashed)
        location.family = aliases->parts[parts.base].family;
    if (location.hashed || location.span.first >= FINE_RANKS)
        location.classes = (uint16_t)hashed_class;
    else if (location.span.last < FINE_RANKS || (parts.base == NO_ID && parts.offset >= 0))
        location.classes = (uint16_t)low_class;
    return (struct access){location, kind, NO_ID, .whole = true};
}

static unsigned classes_of_state(unsigned state)
{
    return (state & STATE_MEMORY ? MEMORY_CLASSES : 0) |
           (state & STATE_STORAGE ? STORAGE_CLASSES : 0) |
           (state & STATE_TRANSIENT ? TRANSIENT_CLASSES : 0);
}

static uint32_t list_slot_access(const struct alias_analysis *aliases, value_id value,
                                 struct access *access)
{
    const enum op op = ir_op(aliases->fn, value);
    const enum use_kind kind = op == OP_SLOAD || op == OP_TLOAD ? USE_READ : USE_WRITE;

    if (op == OP_SLOAD || op == OP_SSTORE)
        *access = slot_access(aliases, value, kind, CLASS_LOW_SLOT, CLASS_HASHED_SLOT);
    else if (op == OP_TLOAD || op == OP_TSTORE)
        *access = slot_access(aliases, value, kind, CLASS_LOW_TRANSIENT, CLASS_HASHED_TRANSIENT);
    else
        return 0;
    return 1;
}

uint32_t list_accesses(const struct alias_analysis *aliases, value_id value,
                       struct access accesses[MAX_ACCESSES])
{
    const struct function *fn = aliases->fn;
    const struct instr *instr = ir_instr(fn, value);
    unsigned reads = classes_of_state(instr_reads(fn, instr));
    unsigned writes = classes_of_state(instr_writes(fn, instr));

    if ((reads | writes) == 0)
        return 0;
    uint32_t count = list_slot_access(aliases, value, accesses);
    if (count != 0)
        return count;
    if (instr->op == IR_CALL) {
        reads &= ~(unsigned)summary_of(ir_callee(fn, instr))->memory.ignored_classes;
        writes &= ~(unsigned)summary_of(ir_callee(fn, instr))->memory.spared_classes;
    } else if (instr->op != OP_GAS && instr->op != ITEM_VERBATIM) {
        reads &= SLOT_CLASSES;
        writes &= SLOT_CLASSES;
    }
    if (reads != 0)
        accesses[count++] = (struct access){location_in(reads), USE_READ, .length = NO_ID};
    MEMORY_USE_EACH (use, instr->op) {
        accesses[count] = memory_access(aliases, value, use);
        count += accesses[count].location.classes != 0;
    }
    if (writes != 0)
        accesses[count++] =
            (struct access){location_in(writes), USE_PARTIAL_WRITE, .length = NO_ID};
    return count;
}

static unsigned space_of(unsigned classes)
{
    if (classes & MEMORY_CLASSES)
        return MEMORY_CLASSES;
    return classes & STORAGE_CLASSES ? STORAGE_CLASSES : TRANSIENT_CLASSES;
}

struct memory_location slot_by_terms(struct memory_location slot)
{
    if (!slot.numbered)
        slot.span = (struct span){0, UINT32_MAX};
    if (!slot.numbered && !slot.hashed)
        slot.classes = (uint16_t)space_of(slot.classes);
    return slot;
}

bool is_comparable(const struct memory_location *a, const struct memory_location *b)
{
    return a->base == b->base && a->index == b->index && a->base != ANYWHERE &&
           space_of(a->classes) == space_of(b->classes);
}

/* Whether `indexed` starts past the end of `plain`, whatever its index. */
static bool lies_beyond(const struct memory_location *indexed, const struct memory_location *plain)
{
    int64_t start = indexed->start;
    unsigned depth = 0;

    for (const struct floor *floor = indexed->floor; floor != NULL && depth++ < DEEPEST_FLOOR;
         floor = floor->next) {
        start += floor->gap;
        if (floor->base == plain->base && floor->index == plain->index && start >= plain->end)
            return true;
    }
    return indexed->base == plain->base && plain->index == NO_ID && indexed->forward &&
           plain->base != ANYWHERE && indexed->start >= plain->end;
}

bool may_overlap(const struct memory_location *a, const struct memory_location *b)
{
    if ((a->classes & b->classes) == 0)
        return false;
    if (is_comparable(a, b))
        return a->start < b->end && b->start < a->end;
    if (a->span.last < b->span.first || b->span.last < a->span.first)
        return false;
    if (a->hashed && b->hashed)
        return a->start == b->start && (a->family == b->family || a->family == 0 || b->family == 0);
    return !(a->numbered && b->numbered) && !lies_beyond(a, b) && !lies_beyond(b, a);
}
