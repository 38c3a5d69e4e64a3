/* The spaces at a node. The guide offers a shape, which is checked on each path that comes there.
 * The node then starts from strings about which nothing is known but that shape. */
#include "prove/guess/shapes.h"

/* node->notes */
struct kept_shape {
    struct shape shape;
    struct shape_notes *notes;
};

bool region_holds(struct view view, const struct region *region, struct extent extent)
{
    if (zones_include(region->zones, zones_touched(view, extent)))
        return true;
    VEC_EACH (each, &region->extents)
        if (lies_inside(view, extent, *each))
            return true;
    return false;
}

static bool region_holds_all(struct view view, const struct region *region, extent_vec extents)
{
    VEC_EACH (each, &extents)
        if (!region_holds(view, region, *each))
            return false;
    return true;
}

static bool is_everywhere(struct view view, const struct region *region)
{
    return zones_include(region->zones, all_zones(view.space));
}

/* On an arrival, or without one at the node itself. */
static struct place source_of(struct view view, const struct node *node, const struct path *arrival,
                              const struct cell *cell)
{
    if (cell->variable == 0)
        return cell->source;
    const term value = arrival != NULL ? variable_on_arrival(node, arrival, cell->variable)
                                       : node->variables.at[cell->variable];
    return start_of(view, TAG_VALUE, 1, &value);
}

bool cell_holds(struct view view, const struct node *node, const struct path *path,
                const struct cell *cell)
{
    const term string = spaces_of(path)->strings[view.space][cell->of_input ? BEFORE : AFTER];

    return hold_the_same(view, (struct place){string, cell->extent.start},
                         source_of(view, node, path, cell), cell->extent.length);
}

static bool outline_holds(struct view view, const struct node *node, const struct path *path,
                          const struct outline *outline)
{
    const term string = spaces_of(path)->strings[view.space][AFTER];
    extent_vec changed;

    if (common_string(string, outline->base) != outline->base)
        return false;
    VEC_EACH (cell, &outline->cells)
        if (!cell_holds(view, node, path, cell))
            return false;
    if (!is_everywhere(view, &outline->changed) &&
        !(find_differences(view, string, outline->base, false, &changed) &&
          region_holds_all(view, &outline->changed, changed)))
        return false;
    return is_everywhere(view, &outline->unequal) ||
           region_holds_all(view, &outline->unequal, unequal_extents(view, path));
}

bool trend_holds(struct view view, term variable, term value, const struct trend *trend,
                 bool is_late)
{
    struct terms *terms = view.sim->terms;
    const struct bounds bounds = measure(view, term_binary(terms, OP_SUB, value, trend->origin));

    if (!word_less(bounds.least, trend->bounds.least) &&
        !word_less(trend->bounds.most, bounds.most))
        return true;
    const term rise = term_binary(terms, OP_SUB, value, variable);
    return is_late && !word_less(trend->stride, measure(view, rise).most);
}

word_kind free_pointer_kind(struct simulation *sim, const struct path *path, word_kind asked)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);
    const term memory = spaces_of(path)->strings[STORE_MEMORY][AFTER];

    return asked != 0 ? kind_of(view, free_pointer_in(view, memory), asked) : 0;
}

static bool shape_holds(struct simulation *sim, const struct node *node, const struct path *path,
                        const struct shape *shape, bool is_late)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);

    for (uint32_t i = 1; i < node->variables.count; i++) {
        const term value = variable_on_arrival(node, path, i);

        if (shape->variables[i].is_pointer && !is_pointer(view, value))
            return false;
        for (unsigned k = 0; k < TRENDS; k++)
            if (!trend_holds(view, node->variables.at[i], value, &shape->variables[i].trends[k],
                             is_late))
                return false;
    }
    for (unsigned space = 0; space < SPACES; space++)
        if (!outline_holds(view_of(sim, path, space), node, path, &shape->outlines[space]))
            return false;
    return free_pointer_kind(sim, path, shape->free_pointer) == shape->free_pointer &&
           region_holds_all(view, &(struct region){.extents = shape->debts}, debts_of(sim, path)) &&
           !may_trespass(sim, path) && !may_overspend(sim, path) && spaces_of(path)->queued == 0;
}

/* A shape is checked as it stands, so it must not speak of the node's own variables. No one had
 * those before the node made them, and substitution finds them in a later term. */
static bool is_steady(struct simulation *sim, const struct node *node, term value)
{
    return value->id < node->variables.at[0]->id ||
           term_on_arrival(sim, node, node->arrivals.at, value) == value;
}

static term with_unknown(struct simulation *sim, const struct node *node, struct view view,
                         term string, enum memory_tag tag, extent_vec extents)
{
    VEC_EACH (each, &extents) {
        sim->is_lost |= !is_steady(sim, node, each->start) || !is_steady(sim, node, each->length);
        string = with_change(view, (struct change){tag, string, *each, any_string(view)});
    }
    return string;
}

static term with_region(struct simulation *sim, const struct node *node, struct view view,
                        term string, const struct region *region)
{
    string = with_unknown(sim, node, view, string, TAG_PATCH, region->extents);
    return with_unknown(sim, node, view, string, TAG_PATCH, extents_of_zones(view, region->zones));
}

static term with_cells(struct view view, const struct node *node, term string,
                       const struct outline *outline, bool of_input)
{
    VEC_EACH (cell, &outline->cells) {
        const term parts[] = {cell->extent.start, cell->extent.length, cell->source.string,
                              cell->source.position};

        if (cell->of_input != of_input)
            continue;
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            view.sim->is_lost |= !is_steady(view.sim, node, parts[i]);
        string = with_change(view, (struct change){TAG_HELD, string, cell->extent,
                                                   source_of(view, node, NULL, cell)});
    }
    return string;
}

static void build_space(struct simulation *sim, struct node *node, const struct shape *shape,
                        enum store space, term strings[SIDES])
{
    const struct view view = view_of(sim, &node->path, space);
    const struct outline *outline = &shape->outlines[space];
    term string = with_region(sim, node, view, outline->base, &outline->changed);

    sim->is_lost |= !is_steady(sim, node, outline->base);
    string = with_cells(view, node, string, outline, false);
    if (space == STORE_MEMORY && shape->free_pointer != 0)
        string =
            with_free_pointer(view, string, word_of_kind(sim, &node->path, shape->free_pointer));
    strings[AFTER] = string;
    if (space == STORE_MEMORY)
        string = with_unknown(sim, node, view, string, TAG_OWED, shape->debts);
    string = with_region(sim, node, view, string, &outline->unequal);
    strings[BEFORE] = with_cells(view, node, string, outline, true);
}

static void assume_trend(struct simulation *sim, struct node *node, term variable,
                         const struct trend *trend)
{
    struct terms *terms = sim->terms;
    const term rest = term_binary(terms, OP_SUB, variable, trend->origin);
    const word most = word_add(trend->bounds.most, word_shl(trend->stride, TRIP_BITS));
    const struct fact **facts = &node->path.facts;

    if (word_bit_length(trend->stride) > WORD_BITS - TRIP_BITS ||
        (!word_is(trend->stride, 0) && !word_equal(variable->may, word_mask(WORD_BITS))) ||
        word_less(most, trend->bounds.most) || !is_steady(sim, node, trend->origin))
        return;
    sim->premises |= word_is(trend->stride, 0) ? 0 : PREMISE_GAS;
    if (word_less(most, rest->may) || !word_is(trend->bounds.least, 0))
        *facts = fact_of_bounds(terms, *facts, rest, (struct bounds){trend->bounds.least, most});
}

static bool covers_arrivals(struct simulation *sim, const struct node *node,
                            const struct shape *shape)
{
    VEC_EACH (arrival, &node->arrivals)
        if (!shape_holds(sim, node, arrival, shape, false))
            return false;
    return true;
}

void merge_spaces(struct simulation *sim, struct node *node)
{
    struct spaces *spaces = ARENA_NEW(sim->arena, struct spaces, 1);

    if (node->notes == NULL)
        node->notes = ARENA_NEW(sim->arena, struct kept_shape, 1);
    struct kept_shape *kept = node->notes;
    kept->shape = guess_shape(sim, node, &kept->notes);
    /* Bounds depend on what was asked before, so a guess may fail where the next one holds. */
    if (!covers_arrivals(sim, node, &kept->shape)) {
        kept->shape = guess_shape(sim, node, &kept->notes);
        sim->is_lost |= !covers_arrivals(sim, node, &kept->shape);
    }
    VEC_EACH (arrival, &node->arrivals)
        spaces->unwritten = word_or(spaces->unwritten, spaces_of(arrival)->unwritten);
    for (uint32_t i = 1; i < node->variables.count; i++) {
        if (kept->shape.variables[i].is_pointer)
            assume_pointer(sim, &node->path, node->variables.at[i]);
        for (unsigned k = 0; k < TRENDS; k++)
            assume_trend(sim, node, node->variables.at[i], &kept->shape.variables[i].trends[k]);
    }
    for (unsigned space = 0; space < SPACES; space++)
        build_space(sim, node, &kept->shape, space, spaces->strings[space]);
    node->path.memo = spaces;
}

bool covers_spaces(struct simulation *sim, struct node *node, const struct path *late)
{
    struct kept_shape *kept = node->notes;

    if (zones_include(spaces_of(&node->path)->unwritten, spaces_of(late)->unwritten) &&
        shape_holds(sim, node, late, &kept->shape, true))
        return true;
    sim->is_lost |= !weaken_shape(sim, node, late, &kept->shape, kept->notes);
    return false;
}
