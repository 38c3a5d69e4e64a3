/* A node starts from the newest string that its arrivals share. What they have written since is
 * unknown, unless all agree on it. A loop is first taken to write nothing, and each late path adds
 * what it wrote, widened to all that another trip could write. */
#include "prove/guess/shapes.h"

#include "ir/hints.h"
#include "prove/guess/survey.h"

enum {
    MOST_EXTENTS = 32,
    MOST_CELLS = 48,
    MOST_ATTEMPTS = 24,
    ARRIVALS_WITH_CELLS = 4,
    STEADY_VISITS = 200,
    COUNTER_STRIDE_BITS = 32,
    UNBOUNDED_BITS = POINTER_BITS + 4
};

struct slot_notes {
    bool lacks_pointer;
    unsigned failures[TRENDS];
};

struct shape_notes {
    uint64_t arrivals; /* a hash of them. The terms below mean nothing once it changes */
    unsigned attempts;
    term bases[SPACES]; /* older ones, where a late path has come round the node */
    struct region changed[SPACES];
    struct region unequal[SPACES];
    term_vec failed_cells[SPACES];
    word_kind free_pointer_lacks;
    struct slot_notes *slots;
};

/* Where an extent comes from. */
struct arrival {
    struct view view;
    const struct node *node;
    bool is_late;
    bool keeps_terms; /* even those whose bounds are lost, so that a later write can cover them */
};

static bool is_older(term value, uint32_t id, unsigned *visits)
{
    if (value->id < id)
        return true;
    if (value->op == TERM_VARIABLE || ++*visits > STEADY_VISITS)
        return false;
    for (uint32_t i = 0; i < value->count; i++)
        if (!is_older(value->args[i], id, visits))
            return false;
    return true;
}

/* Whether a term means as much at the node as on the arrival. */
static bool carries_over(struct arrival from, term value)
{
    unsigned visits = 0;

    if (from.is_late)
        return is_older(value, from.node->variables.at[0]->id, &visits);
    if (from.keeps_terms)
        return true;
    const struct bounds there = measure(from.view, value);
    const struct bounds here =
        measure(view_of(from.view.sim, &from.node->path, STORE_MEMORY), value);
    return word_equal(there.least, here.least) && word_equal(there.most, here.most);
}

/* Puts bounds in the place of the parts that do not carry over. False if they have none. */
static bool widen(struct arrival from, struct extent *extent)
{
    struct terms *terms = from.view.sim->terms;
    const term start = extent->start;
    term fixed = start;

    if (start->op != TERM_SUM && !carries_over(from, start))
        fixed = term_small(terms, 0);
    for (uint32_t i = 0; start->op == TERM_SUM && i < start->count; i++)
        if (!carries_over(from, start->args[i]))
            fixed = term_linear(terms, fixed, word_of(1), start->args[i],
                                word_negate(start->factors[i]));
    if (fixed == start && carries_over(from, extent->length))
        return true;
    if (from.is_late && !carries_over(from, fixed)) /* a long sum does not give its parts up */
        return false;
    const struct bounds rest = measure(from.view, term_binary(terms, OP_SUB, start, fixed));
    const word span = word_add(word_sub(rest.most, rest.least), length_of(from.view, *extent).most);

    *extent = (struct extent){
        term_offset(terms, fixed, rest.least),
        term_number(terms, word_clamp(span) <= FAR_ZONE ? span : word_power(UNBOUNDED_BITS))};
    return word_bit_length(rest.most) < UNBOUNDED_BITS;
}

static bool keeps_zones(struct arrival from, struct extent extent, word zones)
{
    return zones_include(
        zones, zones_touched(view_of(from.view.sim, &from.node->path, from.view.space), extent));
}

/* Makes an extent one that means as much at the node, and stays within its zones there. A slot
 * keeps its terms if it can, and memory if it must. */
static bool carry_extent(struct arrival from, struct extent *extent, word zones)
{
    const bool is_slot = from.view.space != STORE_MEMORY;
    struct extent wide = *extent;

    if (is_slot && !from.is_late && (from.keeps_terms || keeps_zones(from, *extent, zones)))
        return true;
    if (widen(from, &wide) && lies_inside(from.view, *extent, wide) &&
        keeps_zones(from, wide, zones)) {
        *extent = wide;
        return true;
    }
    return !from.is_late && keeps_zones(from, *extent, zones);
}

static void add_extents(struct arrival from, struct region *region, extent_vec extents)
{
    VEC_EACH (each, &extents) {
        const word zones = zones_touched(from.view, *each);
        struct extent carried = *each;

        if (region_holds(from.view, region, *each))
            continue;
        if (region->extents.count < MOST_EXTENTS && carry_extent(from, &carried, zones))
            VEC_PUSH(from.view.sim->arena, &region->extents, carried);
        else
            region->zones = word_or(region->zones, zones);
    }
}

static void add_arrival(struct arrival from, const struct path *path, term base,
                        struct region *changed, struct region *unequal)
{
    const struct view view = from.view;
    const word all = all_zones(view.space);
    extent_vec written = {0};

    if (!word_equal(changed->zones, all) &&
        !find_differences(view, spaces_of(path)->strings[view.space][AFTER], base, false, &written))
        changed->zones = all;
    add_extents(from, changed, written);
    from.keeps_terms = view.sim->step->is_thorough;
    if (!word_equal(unequal->zones, all))
        add_extents(from, unequal, unequal_extents(view, path));
}

static bool is_touched(struct view view, const struct region *region, struct extent extent)
{
    VEC_EACH (each, &region->extents)
        if (!lie_apart(view, *each, extent))
            return true;
    return !word_is(word_and(region->zones, zones_touched(view, extent)), 0);
}

static void offer_cell(struct view view, const struct node *node, const struct shape_notes *notes,
                       struct outline *outline, struct cell cell)
{
    const struct region *unknown = cell.of_input ? &outline->unequal : &outline->changed;

    if (outline->cells.count == MOST_CELLS ||
        (cell.variable == 0 && !is_touched(view, unknown, cell.extent)))
        return;
    VEC_EACH (each, &outline->cells)
        if (each->extent.start == cell.extent.start && each->of_input == cell.of_input)
            return;
    VEC_EACH (each, &notes->failed_cells[view.space])
        if (*each == cell.extent.start)
            return;
    VEC_EACH (arrival, &node->arrivals)
        if (!cell_holds(view_of(view.sim, arrival, view.space), node, arrival, &cell))
            return;
    VEC_PUSH(view.sim->arena, &outline->cells, cell);
}

/* A region is wider than the writes that it stands for, so a slot that is known needs a cell. */
static void offer_slots(struct view view, const struct node *node, const struct shape_notes *notes,
                        struct outline *outline)
{
    struct simulation *sim = view.sim;
    const enum op load = view.space == STORE_STORAGE ? OP_SLOAD : OP_TLOAD;

    for (term each = outline->base; is_change(each); each = change_of(each).older)
        if (sets_contents(each))
            offer_cell(view, node, notes, outline,
                       (struct cell){change_of(each).extent, .source = change_of(each).source});
    VEC_EACH (id, kept_values(sim, AFTER, node->at[AFTER])) {
        const struct reading *reading = &run_of(sim)->readings[*id];

        if (reading->op == load && reading->result == current_value(sim, AFTER, *id))
            offer_cell(view, node, notes, outline,
                       (struct cell){{reading->place.position, reading->length},
                                     .source = start_of(view, TAG_VALUE, 1, &reading->result)});
    }
}

static void offer_phi(struct view view, const struct node *node, const struct shape_notes *notes,
                      struct outline *outline, value_id phi)
{
    struct simulation *sim = view.sim;
    const struct function *fn = sim->fn[AFTER];
    const struct hint *hint = ir_find_hint(sim->step->program->hints, fn->id, HINT_HOLDS_SLOT, phi);
    const term value = current_value(sim, AFTER, phi);

    if (hint == NULL || value == NULL || word_clamp(hint->low) >= fn->instrs.count)
        return;
    const struct instr *access = ir_instr(fn, (value_id)word_clamp(hint->low));
    const unsigned state = op_table[access->op].reads | op_table[access->op].writes;
    const term slot = access->arg_count > 0 ? guessed_value(sim, access->args[0]) : NULL;

    if (slot == NULL || (state >> view.space & 1) == 0)
        return;
    struct cell cell = {{slot, term_small(sim->terms, 1)},
                        .of_input = op_table[access->op].outputs == 0};
    for (uint32_t i = 1; i < node->variables.count; i++)
        if (node->variables.at[i] == value)
            cell.variable = i;
    cell.source = start_of(view, TAG_VALUE, 1, cell.variable != 0 ? &slot : &value);
    offer_cell(view, node, notes, outline, cell);
}

/* A load that has been hoisted to a new preheader gives another word on each way there. */
static void offer_hoisted(struct view view, const struct node *node,
                          const struct shape_notes *notes, struct outline *outline)
{
    static const enum op loads[SPACES] = {OP_MLOAD, OP_SLOAD, OP_TLOAD};
    struct simulation *sim = view.sim;
    const term size = term_small(sim->terms, view.space == STORE_MEMORY ? WORD_BYTES : 1);

    VEC_EACH (id, kept_values(sim, AFTER, node->at[AFTER])) {
        const struct instr *load = ir_instr(sim->fn[AFTER], *id);
        const term address =
            load->op == loads[view.space] ? guessed_value(sim, load->args[0]) : NULL;

        for (uint32_t i = 1; address != NULL && i < node->variables.count; i++)
            if (node->variables.at[i] == current_value(sim, AFTER, *id) &&
                is_older(address, node->variables.at[0]->id, &(unsigned){0}))
                offer_cell(view, node, notes, outline,
                           (struct cell){{address, size},
                                         start_of(view, TAG_VALUE, 1, &address),
                                         .variable = i});
    }
}

static void offer_written(struct view view, const struct node *node,
                          const struct shape_notes *notes, struct outline *outline, enum side side)
{
    for (uint32_t i = 0; i < MIN_OF(node->arrivals.count, ARRIVALS_WITH_CELLS); i++)
        for (term each = spaces_of(&node->arrivals.at[i])->strings[view.space][side];
             each != outline->base && is_change(each); each = change_of(each).older)
            if (sets_contents(each))
                offer_cell(view, node, notes, outline,
                           (struct cell){change_of(each).extent, change_of(each).source,
                                         .of_input = side == BEFORE});
}

static void offer_cells(struct view view, const struct node *node, const struct shape_notes *notes,
                        struct outline *outline)
{
    if (view.space != STORE_MEMORY && node->meeting == AT_JOINS)
        VEC_EACH (phi, &ir_block(view.sim->fn[AFTER], node->at[AFTER].block)->phis)
            offer_phi(view, node, notes, outline, *phi);
    if (view.sim->step->is_thorough)
        offer_hoisted(view, node, notes, outline);
    offer_written(view, node, notes, outline, AFTER);
    if (view.sim->guide->habits & DELAYS_STORES)
        offer_written(view, node, notes, outline, BEFORE);
    if (view.space != STORE_MEMORY &&
        (outline->changed.extents.count > 0 || !word_is(outline->changed.zones, 0)))
        offer_slots(view, node, notes, outline);
}

/* Many paths come to a block that only fails, and nothing that they know is needed there. */
static bool needs_no_contents(const struct simulation *sim, const struct node *node)
{
    const struct function *fn = sim->fn[BEFORE];
    const struct block *block = ir_block(fn, node->at[BEFORE].block);

    VEC_EACH (each, &block->body)
        if (guide_drops(sim, *each) || ir_op(fn, *each) == IR_CALL || ir_op(fn, *each) == OP_MLOAD)
            return false;
    return ir_op(fn, block->terminator) == OP_REVERT && node->arrivals.count > 2;
}

static struct region copy_region(struct simulation *sim, struct region region)
{
    region.extents.at =
        arena_copy(sim->arena, region.extents.at, region.extents.count, sizeof(struct extent));
    region.extents.capacity = region.extents.count;
    return region;
}

static struct outline guess_outline(struct simulation *sim, const struct node *node,
                                    const struct shape_notes *notes, enum store space)
{
    const bool is_blank = needs_no_contents(sim, node);
    struct outline outline = {.base = spaces_of(node->arrivals.at)->strings[space][AFTER],
                              .changed = copy_region(sim, notes->changed[space]),
                              .unequal = copy_region(sim, notes->unequal[space])};

    VEC_EACH (arrival, &node->arrivals)
        outline.base = common_string(outline.base, spaces_of(arrival)->strings[space][AFTER]);
    if (notes->bases[space] != NULL && common_string(outline.base, notes->bases[space]) != NULL)
        outline.base = common_string(outline.base, notes->bases[space]);
    if (is_blank)
        outline.changed.zones = all_zones(space);
    VEC_EACH (arrival, &node->arrivals)
        add_arrival((struct arrival){view_of(sim, arrival, space), node, .is_late = false}, arrival,
                    outline.base, &outline.changed, &outline.unequal);
    if (!is_blank)
        offer_cells(view_of(sim, &node->path, space), node, notes, &outline);
    return outline;
}

word_kind guess_kinds_needed(const struct simulation *sim)
{
    return KIND_POINTER | (sim->guide->habits & COUNTS_ON_PRICES ? KIND_SMALL : 0) |
           (sim->guide->habits & PLACES_OBJECTS ? KIND_OFFSET : 0);
}

/* A cell says more, and so does a word that the node leaves alone. */
static word_kind guess_free_pointer(struct simulation *sim, const struct node *node,
                                    const struct outline *outline)
{
    const struct view view = view_of(sim, &node->path, STORE_MEMORY);
    const struct extent free = free_pointer_extent(view);
    word_kind kind = KIND_OF_NO_WORD;

    VEC_EACH (cell, &outline->cells)
        if (cell->extent.start == free.start)
            return 0;
    if (!is_touched(view, &outline->changed, free))
        return 0;
    VEC_EACH (arrival, &node->arrivals)
        kind = either_kind(kind, free_pointer_kind(sim, arrival, run_of(sim)->asked));
    return kind;
}

static bool has_part(term sum, term part, word factor)
{
    for (uint32_t i = 0; sum->op == TERM_SUM && i < sum->count; i++)
        if (sum->args[i] == part && word_equal(sum->factors[i], factor))
            return true;
    return sum == part && word_is(factor, 1);
}

/* The parts that a variable has on every arrival. */
static term shared_parts(struct simulation *sim, const struct node *node, uint32_t index)
{
    const term first = variable_on_arrival(node, node->arrivals.at, index);
    const bool is_sum = first->op == TERM_SUM;
    term shared = term_small(sim->terms, 0);

    for (uint32_t i = 0; i < (is_sum ? first->count : !term_is_number(first)); i++) {
        const term part = is_sum ? first->args[i] : first;
        const word factor = is_sum ? first->factors[i] : word_of(1);
        bool is_shared = true;

        VEC_EACH (arrival, &node->arrivals)
            is_shared &= has_part(variable_on_arrival(node, arrival, index), part, factor);
        if (is_shared)
            shared = term_linear(sim->terms, shared, word_of(1), part, factor);
    }
    return shared;
}

/* The first trend is from 0. The second tells an outer loop how far a trip of it moves a value. */
static struct trend guess_trend(struct simulation *sim, const struct node *node, uint32_t index,
                                bool is_relative, unsigned failures)
{
    const word most = word_mask(WORD_BITS);
    const struct trend none = {term_small(sim->terms, 0), {word_of(0), most}, word_of(0)};
    const bool varies = node->classes[node->leaders.at[index]] != 0;
    const struct survey *survey = &sim->guide->surveys[AFTER];
    const block_id block = node->at[AFTER].block;
    struct trend trend = {none.origin, {most, word_of(0)}, word_of(0)};

    if (is_relative &&
        (survey->loop[block] == block ? survey->outer : survey->loop)[block] != NO_ID)
        trend.origin = shared_parts(sim, node, index);
    if (failures > 1 || (is_relative && trend.origin == none.origin))
        return none;
    VEC_EACH (arrival, &node->arrivals) {
        const struct bounds bounds =
            measure(view_of(sim, arrival, STORE_MEMORY),
                    term_binary(sim->terms, OP_SUB, variable_on_arrival(node, arrival, index),
                                trend.origin));

        if (word_less(bounds.least, trend.bounds.least))
            trend.bounds.least = bounds.least;
        if (word_less(trend.bounds.most, bounds.most))
            trend.bounds.most = bounds.most;
    }
    if (varies)
        trend.stride = word_power(failures == 0 ? COUNTER_STRIDE_BITS : STRIDE_BITS);
    return word_is_negative(trend.bounds.most) ? none : trend;
}

static struct variable_shape guess_variable(struct simulation *sim, const struct node *node,
                                            const struct shape_notes *notes, uint32_t index)
{
    const struct slot_notes *known = &notes->slots[node->leaders.at[index]];
    struct variable_shape shape = {.is_pointer = !known->lacks_pointer};

    VEC_EACH (arrival, &node->arrivals)
        shape.is_pointer =
            shape.is_pointer && is_pointer(view_of(sim, arrival, STORE_MEMORY),
                                           variable_on_arrival(node, arrival, index));
    for (unsigned k = 0; k < TRENDS; k++)
        shape.trends[k] = guess_trend(sim, node, index, k > 0, known->failures[k]);
    return shape;
}

static void refresh_notes(struct simulation *sim, const struct node *node,
                          struct shape_notes *notes)
{
    uint64_t hash = 1;

    VEC_EACH (arrival, &node->arrivals)
        hash = hash_mix(hash, arrival->from != NULL ? arrival->from->variables.at[0]->id : 0);
    if (notes->slots == NULL)
        notes->slots = ARENA_NEW(sim->arena, struct slot_notes, node->slot_count);
    if (notes->arrivals == hash)
        return;
    notes->arrivals = hash;
    notes->attempts = 0;
    for (unsigned space = 0; space < SPACES; space++) {
        notes->bases[space] = NULL;
        notes->changed[space].extents.count = notes->unequal[space].extents.count =
            notes->failed_cells[space].count = 0;
    }
}

struct shape guess_shape(struct simulation *sim, const struct node *node,
                         struct shape_notes **notes)
{
    struct shape shape = {.variables =
                              ARENA_NEW(sim->arena, struct variable_shape, node->variables.count)};

    if (*notes == NULL)
        *notes = ARENA_NEW(sim->arena, struct shape_notes, 1);
    refresh_notes(sim, node, *notes);
    for (unsigned space = 0; space < SPACES; space++)
        shape.outlines[space] = guess_outline(sim, node, *notes, space);
    VEC_EACH (arrival, &node->arrivals) {
        const extent_vec debts = debts_of(sim, arrival);

        VEC_EACH (each, &debts)
            if (!region_holds(view_of(sim, arrival, STORE_MEMORY),
                              &(struct region){.extents = shape.debts}, *each))
                VEC_PUSH(sim->arena, &shape.debts, *each);
    }
    shape.free_pointer = guess_free_pointer(sim, node, &shape.outlines[STORE_MEMORY]) &
                         ~(*notes)->free_pointer_lacks;
    for (uint32_t i = 1; i < node->variables.count; i++)
        shape.variables[i] = guess_variable(sim, node, *notes, i);
    return shape;
}

bool weaken_shape(struct simulation *sim, const struct node *node, const struct path *late,
                  const struct shape *shape, struct shape_notes *notes)
{
    const struct view memory = view_of(sim, late, STORE_MEMORY);

    for (uint32_t i = 1; i < node->variables.count; i++) {
        const term value = variable_on_arrival(node, late, i);
        struct slot_notes *known = &notes->slots[node->leaders.at[i]];

        known->lacks_pointer |= shape->variables[i].is_pointer && !is_pointer(memory, value);
        for (unsigned k = 0; k < TRENDS; k++)
            known->failures[k] += !trend_holds(memory, node->variables.at[i], value,
                                               &shape->variables[i].trends[k], true);
    }
    for (unsigned space = 0; space < SPACES; space++) {
        const struct view view = view_of(sim, late, space);
        const struct outline *outline = &shape->outlines[space];

        notes->bases[space] = common_string(outline->base, spaces_of(late)->strings[space][AFTER]);
        add_arrival((struct arrival){view, node, .is_late = true}, late, outline->base,
                    &notes->changed[space], &notes->unequal[space]);
        VEC_EACH (cell, &outline->cells)
            if (!cell_holds(view, node, late, cell))
                VEC_PUSH(sim->arena, &notes->failed_cells[space], cell->extent.start);
    }
    const word_kind kind = free_pointer_kind(sim, late, run_of(sim)->asked);
    notes->free_pointer_lacks |= ~kind & ~(word_kind)KIND_OFFSET;
    if ((shape->free_pointer & KIND_OFFSET) != 0 &&
        ((kind ^ shape->free_pointer) & KIND_OFFSET) != 0)
        notes->free_pointer_lacks |= KIND_OFFSET;
    return ++notes->attempts < MOST_ATTEMPTS;
}
