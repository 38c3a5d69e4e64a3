/* An object is the bytes between two successive values of the free pointer. In a memory-safe
 * program nothing reaches one but through a pointer to it. So if each such pointer is only the
 * address of a whole field, the fields can be values. The free pointer still moves, as the program
 * may see that.
 *
 * The free pointer is itself a pointer to the end of the last object. Solidity's `ecrecover` steps
 * back from it, so every object that may be made before such a step stays in memory.
 *
 * A pointer may also be handed on in a block that fails, as the message of a `require` is. The
 * object is then written there, and the paths that succeed do without it. */
#include "analysis/dominators.h"
#include "analysis/frequency.h"
#include "ir/edit.h"
#include "opt/flow/repair.h"
#include "opt/memory/insert.h"
#include "opt/memory/location.h"
#include "opt/memory/memory.h"

enum {
    MAX_FIELDS = 32,
    MAX_LIVE_FIELDS = 12, /* that are read, or written where a path fails */
    MAX_OBJECTS_OF_BASE = 16,
    MAX_FAILURES = 2
};

struct field {
    id_vec accesses; /* in reverse post-order; a store, a load, or one of the object's `failures` */
    bool read;
};

struct object {
    struct location extent;
    block_id block; /* where the free pointer moves past it */
    uint32_t next;  /* another object of the same base, or NO_ID */
    uint32_t rank;  /* how many objects of that base precede it */
    bool escapes;
    id_vec failures; /* in each failing block that needs it, the first instruction that does */
    struct field *fields;
};

struct survey {
    struct function *fn;
    struct addresses addresses;
    VEC(struct object) objects;
    uint32_t *first_object; /* by value, as a base */
    bool *bumps;            /* by value: a store to the free pointer that ends an object */
    bool *reloaded;         /* by value: a load of the free pointer that repeats another */
    bool *looked_back_on;   /* by block: it may lead to a step back from the free pointer */
    id_vec originals;       /* for repair_uses() */
    id_vec copies;
    struct inserter inserter;
};

static uint32_t field_count(const struct object *object)
{
    return (uint32_t)((object->extent.end - object->extent.start) / WORD_BYTES);
}

static void add_object(struct survey *survey, value_id bump, value_id start, value_id end)
{
    struct arena *scratch = survey->fn->program->scratch;
    struct object object = {.block = ir_instr(survey->fn, bump)->block};
    int64_t size;

    if (start == NO_ID || !address_difference(&survey->addresses, end, start, &size) || size <= 0 ||
        size % WORD_BYTES != 0 || size > (int64_t)MAX_FIELDS * WORD_BYTES)
        return;
    object.extent = pointer_location(&survey->addresses, start, size);
    if (ir_is_constant(object.extent.base) || object.extent.index != NO_ID ||
        object.extent.start < 0 || ir_op(survey->fn, object.extent.base) != OP_MLOAD ||
        survey->reloaded[object.extent.base] || !comes_from_allocator(&survey->addresses, start))
        return;
    object.next = survey->first_object[object.extent.base];
    object.rank = object.next == NO_ID ? 0 : survey->objects.at[object.next].rank + 1;
    if (object.rank == MAX_OBJECTS_OF_BASE)
        return;
    /* Objects on different paths may have the same bytes, and then share their accesses. */
    for (uint32_t at = object.next; at != NO_ID; at = survey->objects.at[at].next)
        if (may_overlap(&survey->objects.at[at].extent, &object.extent))
            survey->objects.at[at].escapes = object.escapes = true;
    object.fields = ARENA_NEW(scratch, struct field, field_count(&object));
    survey->first_object[object.extent.base] = survey->objects.count;
    survey->bumps[bump] = true;
    VEC_PUSH(scratch, &survey->objects, object);
}

/* Returns what the free pointer holds after an instruction, or NO_ID. */
static value_id follow_free_pointer(struct survey *survey, value_id value, value_id held)
{
    struct access accesses[MAX_ACCESSES];
    const uint32_t count = list_accesses(&survey->addresses, value, accesses);
    const enum op op = ir_op(survey->fn, value);

    if (count == 0)
        return held;
    const struct access *last = &accesses[count - 1];
    if (op == OP_MLOAD && is_free_pointer(&last->location)) {
        /* Two loads in a row are two names for what is allocated next. */
        survey->reloaded[value] =
            held != NO_ID && ir_op(survey->fn, held) == OP_MLOAD &&
            ir_instr(survey->fn, held)->block == ir_instr(survey->fn, value)->block;
        return value;
    }
    if (op == OP_MSTORE && is_free_pointer(&last->location)) {
        add_object(survey, value, held, ir_arg(survey->fn, value, 1));
        return ir_arg(survey->fn, value, 1);
    }
    return last->kind != USE_READ && (last->location.zones & ZONE_FREE_POINTER) ? NO_ID : held;
}

static void find_objects(struct survey *survey)
{
    const struct function *fn = survey->fn;
    value_id *at_exit = arena_filled(fn->program->scratch, fn->blocks.count, NO_ID);

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        value_id held = block->preds.count == 1 ? at_exit[block->preds.at[0]] : NO_ID;

        VEC_EACH (value, &block->body)
            held = follow_free_pointer(survey, *value, held);
        at_exit[*id] = held;
    }
}

static bool has_failed(const struct survey *survey, const struct object *object, block_id block)
{
    return object->failures.count != 0 &&
           ir_instr(survey->fn, VEC_LAST(&object->failures))->block == block;
}

static void note_escape(const struct survey *survey, struct object *object, value_id user)
{
    const struct function *fn = survey->fn;
    const struct instr *instr = ir_instr(fn, user);
    const struct block *block = ir_block(fn, instr->block);

    if (!block->cold || block->succs.count != 0 || instr->op == IR_PHI || instr->op == OP_MSTORE ||
        instr->block == object->block || object->failures.count == MAX_FAILURES ||
        !dominates(fn, object->block, instr->block)) {
        object->escapes = true;
        return;
    }
    VEC_PUSH(fn->program->scratch, &object->failures, user);
    for (uint32_t i = 0; i < field_count(object); i++)
        if (object->fields[i].accesses.count != 0)
            VEC_PUSH(fn->program->scratch, &object->fields[i].accesses, user);
}

/* Whether an amount that is not known is taken from a pointer. Two pointers give a length. */
static bool steps_back(const struct survey *survey, value_id user, uint32_t operand)
{
    return ir_op(survey->fn, user) == OP_SUB && operand == 0 &&
           !comes_from_allocator(&survey->addresses, ir_arg(survey->fn, user, 1));
}

/* `pointed` is the word at an operand of `user`, which has the object's base as a term. */
static void note_use(const struct survey *survey, struct object *object, value_id user,
                     uint32_t operand, const struct location *pointed)
{
    const struct function *fn = survey->fn;
    const struct instr *instr = ir_instr(fn, user);
    const int64_t offset = pointed->start - object->extent.start;
    const bool is_word = (instr->op == OP_MLOAD || instr->op == OP_MSTORE) && operand == 0 &&
                         pointed->index == NO_ID;
    const bool is_past = pointed->start > object->extent.end && pointed->forward &&
                         !steps_back(survey, user, operand);

    if (object->escapes || has_failed(survey, object, instr->block) || is_past ||
        (is_word && !may_overlap(pointed, &object->extent)))
        return;
    if (!is_word || offset % WORD_BYTES != 0 || !dominates(fn, object->block, instr->block)) {
        note_escape(survey, object, user);
        return;
    }
    struct field *field = &object->fields[offset / WORD_BYTES];
    field->read |= instr->op == OP_MLOAD;
    VEC_PUSH(fn->program->scratch, &field->accesses, user);
}

static bool has_term(const struct location *location, value_id term)
{
    return location->base == term || location->index == term;
}

/* Comparing a pointer, or adding to it in a way that can be followed, lets nothing escape. */
static bool is_harmless(const struct survey *survey, value_id user, value_id base)
{
    const enum op op = ir_op(survey->fn, user);

    if (op != OP_ADD)
        return op == OP_LT || op == OP_GT || op == OP_EQ || survey->bumps[user];
    const struct location sum = pointer_location(&survey->addresses, user, 0);
    return has_term(&sum, base);
}

static void look_back_from(const struct survey *survey, block_id block)
{
    struct arena *scratch = survey->fn->program->scratch;
    id_vec pending = {0};

    VEC_PUSH(scratch, &pending, block);
    while (pending.count != 0) {
        const block_id id = VEC_POP(&pending);

        if (survey->looked_back_on[id])
            continue;
        survey->looked_back_on[id] = true;
        VEC_EACH (pred, &ir_block(survey->fn, id)->preds)
            VEC_PUSH(scratch, &pending, *pred);
    }
}

static bool is_loaded_free_pointer(const struct survey *survey, value_id value)
{
    return ir_op(survey->fn, value) == OP_MLOAD && comes_from_allocator(&survey->addresses, value);
}

static void note_uses(const struct survey *survey, value_id user)
{
    for (uint32_t i = 0; i < ir_instr(survey->fn, user)->arg_count; i++) {
        const value_id operand = ir_arg(survey->fn, user, i);

        if (ir_is_constant(operand))
            continue;
        const struct location pointed = pointer_location(&survey->addresses, operand, WORD_BYTES);
        const value_id terms[] = {pointed.base, pointed.index};
        for (size_t k = 0; k < COUNT_OF(terms); k++) {
            if (is_loaded_free_pointer(survey, terms[k]) &&
                ((pointed.start < 0 && pointed.index == NO_ID) || steps_back(survey, user, i)))
                look_back_from(survey, ir_instr(survey->fn, terms[k])->block);
            if (ir_is_constant(terms[k]) || survey->first_object[terms[k]] == NO_ID ||
                is_harmless(survey, user, terms[k]))
                continue;
            for (uint32_t at = survey->first_object[terms[k]]; at != NO_ID;
                 at = survey->objects.at[at].next)
                note_use(survey, &survey->objects.at[at], user, i, &pointed);
        }
    }
}

/* Whether a field's first access is a store that dominates the others. */
static bool is_initialised(const struct function *fn, const id_vec *accesses)
{
    VEC_EACH (access, accesses)
        if (!dominates(fn, ir_instr(fn, accesses->at[0])->block, ir_instr(fn, *access)->block))
            return false;
    return ir_op(fn, accesses->at[0]) == OP_MSTORE;
}

static bool holds_one_constant(const struct function *fn, const id_vec *accesses)
{
    for (uint32_t i = 1; i < accesses->count; i++)
        if (ir_op(fn, accesses->at[i]) == OP_MSTORE)
            return false;
    return ir_is_constant(ir_arg(fn, accesses->at[0], 1));
}

static bool is_needed(const struct object *object, const struct field *field)
{
    return field->accesses.count != 0 && (field->read || object->failures.count != 0);
}

static bool can_dissolve(const struct survey *survey, const struct object *object)
{
    const bool may_lengthen = !survey->fn->frozen && !survey->fn->reaches_recursion;
    uint32_t accessed = 0;
    uint32_t live = 0;

    if (survey->looked_back_on[object->block])
        return false;
    for (uint32_t i = 0; i < field_count(object) && !object->escapes; i++) {
        const struct field *field = &object->fields[i];

        accessed += field->accesses.count;
        if (!is_needed(object, field))
            continue;
        if (!is_initialised(survey->fn, &field->accesses))
            return false;
        VEC_EACH (failure, &object->failures)
            if (id_vec_find(&field->accesses, *failure) == NO_ID)
                return false;
        live += !holds_one_constant(survey->fn, &field->accesses);
    }
    if (!may_lengthen && object->failures.count != 0)
        return false;
    return !object->escapes && accessed != 0 && live <= (may_lengthen ? MAX_LIVE_FIELDS : 0);
}

/* Writes a field into memory just before `user`. */
static void materialise(struct inserter *inserter, const struct location *field, value_id content,
                        value_id user)
{
    const value_id address = insert_offset(inserter, user, field->base, field->start);

    insert_before(inserter, user, OP_MSTORE, 2, (value_id[]){address, content});
}

/* A phi that repair_uses() will give the field's value at the start of a block. */
static value_id value_on_entry(struct function *fn, block_id block, value_id variable)
{
    const value_id phi = ir_new_phi(fn, block, ir_instr(fn, variable)->origin);

    for (uint32_t i = 0; i < ir_instr(fn, phi)->arg_count; i++)
        ir_instr(fn, phi)->args[i] = variable;
    return phi;
}

/* Each store becomes an IR_COPY. The last in each block is a definition of one variable. */
static void dissolve_field(struct survey *survey, const struct object *object, uint32_t index)
{
    struct function *fn = survey->fn;
    struct arena *scratch = fn->program->scratch;
    const id_vec *accesses = &object->fields[index].accesses;
    struct location field = object->extent;
    value_id variable = NO_ID;
    value_id current = NO_ID;

    field.start += (int64_t)index * WORD_BYTES;
    for (uint32_t i = 0; i < accesses->count; i++) {
        const value_id access = accesses->at[i];
        const block_id block = ir_instr(fn, access)->block;
        const bool ends_block =
            i + 1 == accesses->count || ir_instr(fn, accesses->at[i + 1])->block != block;

        if (ir_op(fn, access) == OP_MSTORE) {
            ir_rewrite(fn, access, IR_COPY, 1, &ir_instr(fn, access)->args[1]);
            current = access;
        } else {
            if (current == NO_ID)
                current = value_on_entry(fn, block, variable);
            if (id_vec_find(&object->failures, access) != NO_ID)
                materialise(&survey->inserter, &field, current, access);
            else
                ir_rewrite(fn, access, IR_COPY, 1, &current);
        }
        if (!ends_block)
            continue;
        if (variable == NO_ID) {
            variable = current;
        } else if (ir_op(fn, current) == IR_COPY) {
            VEC_PUSH(scratch, &survey->originals, variable);
            VEC_PUSH(scratch, &survey->copies, current);
        }
        current = NO_ID;
    }
}

static void dissolve(struct survey *survey, const struct object *object)
{
    for (uint32_t i = 0; i < field_count(object); i++) {
        if (is_needed(object, &object->fields[i]))
            dissolve_field(survey, object, i);
        else
            VEC_EACH (store, &object->fields[i].accesses)
                ir_delete(survey->fn, *store);
    }
}

static void finish(const struct survey *survey)
{
    struct function *fn = survey->fn;

    finish_inserter(&survey->inserter);
    if (survey->copies.count != 0)
        repair_uses(fn, &survey->originals, &survey->copies);
    for (value_id value = 0; value < fn->instrs.count; value++)
        if (ir_op(fn, value) == IR_COPY && ir_instr(fn, value)->block != NO_ID)
            ir_replace(fn, value, ir_instr(fn, value)->args[0]);
    ir_tidy(fn);
}

bool dissolve_objects(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    bool changed = false;

    if (!fn->program->memory_safe || fn->program->reads_msize || !(fn->writes & STATE_MEMORY))
        return false;
    estimate_frequency(fn);
    const struct arena_mark mark = arena_mark(scratch);
    struct survey survey = {
        .fn = fn,
        .inserter = {.fn = fn},
        .addresses = find_addresses(fn),
        .first_object = arena_filled(scratch, fn->instrs.count, NO_ID),
        .reloaded = ARENA_NEW(scratch, bool, fn->instrs.count),
        .bumps = ARENA_NEW(scratch, bool, fn->instrs.count),
        .looked_back_on = ARENA_NEW(scratch, bool, fn->blocks.count),
    };

    find_objects(&survey);
    for (uint32_t i = 0; i < fn->order.count && survey.objects.count != 0; i++) {
        const struct block *block = ir_block(fn, fn->order.at[i]);

        for (uint32_t k = 0; k < block_length(block); k++)
            note_uses(&survey, block_value(block, k));
    }
    VEC_EACH (object, &survey.objects)
        if (can_dissolve(&survey, object)) {
            dissolve(&survey, object);
            changed = true;
        }
    if (changed)
        finish(&survey);
    arena_release(scratch, mark);
    return changed;
}
