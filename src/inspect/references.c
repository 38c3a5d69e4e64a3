#include "inspect/references.h"

#include "map/format.h"

struct context {
    const char *path;
    const struct spill_map *map;
    const struct map_unit *unit;
    struct trap *trap;
};

static void require(const struct context *context, bool holds, const char *fault, uint32_t number)
{
    if (!holds)
        trap_raise(context->trap, FAULT_INPUT, "%s: damaged map: in the %s code of %s, %s %u",
                   context->path, code_words[context->unit->code], context->unit->contract, fault,
                   number);
}

static void check_place(const struct context *context, const struct map_place *place)
{
    if (place->source == NO_ID)
        return;
    require(context, place->source < context->map->sources.count, "nothing defines source",
            place->source);
    require(context, place->begin <= place->end && place->end != NO_ID,
            "a range is incomplete or reversed in source", place->source);
    require(context, (place->line == NO_ID) == (place->column == NO_ID),
            "a line and a column do not come together in source", place->source);
}

static void check_spans(const struct context *context, const span_vec *spans)
{
    uint32_t end = 0;

    VEC_EACH (span, spans) {
        require(context, end <= span->begin && span->begin <= span->end,
                "a span is out of order at pc", span->begin);
        require(context, span->end <= context->unit->size, "the code ends before pc", span->end);
        end = span->end;
    }
}

static void check_accesses(const struct context *context, const access_vec *accesses)
{
    VEC_EACH (access, accesses) {
        require(context, access->pc < context->unit->size, "the code ends before pc", access->pc);
        check_place(context, &access->place);
    }
}

static void check_value(const struct context *context, const struct map_value *value)
{
    require(context, value->function < context->unit->functions.count, "nothing defines function",
            value->function);
    check_place(context, &value->place);
    VEC_EACH (variable, &value->variables)
        check_place(context, &variable->place);
    VEC_EACH (cause, &value->cause)
        check_place(context, &cause->place);
    VEC_EACH (caller, &value->caller)
        check_place(context, caller);
    check_spans(context, &value->live);
    check_accesses(context, &value->stores);
    check_accesses(context, &value->loads);
}

static void check_function(const struct context *context, const struct map_function *function)
{
    const struct map_unit *unit = context->unit;

    require(context, function->id == (uint32_t)(function - unit->functions.at),
            "the numbering breaks at function", function->id);
    check_place(context, &function->place);
    check_spans(context, &function->code);
    VEC_EACH (call, &function->calls) {
        require(context, call->callee < unit->functions.count, "nothing defines function",
                call->callee);
        require(context, call->pc < unit->size, "the code ends before pc", call->pc);
        check_place(context, &call->place);
    }
}

static void check_unit(const struct context *context)
{
    const struct map_unit *unit = context->unit;
    uint64_t blanked = 0;

    require(context, unit->options.count == 1, "there must be one <options>, not",
            unit->options.count);
    require(context, unit->proof.count <= 1, "there may be one <proof>, not", unit->proof.count);
    VEC_EACH (proof, &unit->proof) {
        require(context, (proof->verdict == VERDICT_PROVED) == (proof->gaps.count == 0),
                "the verdict does not suit the number of gaps,", proof->gaps.count);
        VEC_EACH (gap, &proof->gaps)
            check_place(context, &gap->place);
    }
    VEC_EACH (hole, &unit->holes) {
        blanked += hole->size;
        require(context, (uint64_t)hole->offset + hole->size <= unit->size && blanked <= unit->size,
                "the code has no room for the hole at offset", hole->offset);
    }
    VEC_EACH (culprit, &unit->culprits)
        check_place(context, culprit);
    VEC_EACH (external, &unit->externals)
        check_place(context, &external->place);
    VEC_EACH (function, &unit->functions)
        check_function(context, function);
    VEC_EACH (slot, &unit->slots)
        VEC_EACH (value, &slot->values)
            check_value(context, value);
}

void check_references(const char *path, const struct spill_map *map, struct trap *trap)
{
    for (uint32_t i = 0; i < map->sources.count; i++)
        if (map->sources.at[i].id != i)
            trap_raise(trap, FAULT_INPUT, "%s: damaged map: the numbering breaks at source %u",
                       path, map->sources.at[i].id);
    VEC_EACH (unit, &map->units)
        check_unit(&(struct context){path, map, unit, trap});
}
