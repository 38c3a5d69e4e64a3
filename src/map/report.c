#include "map/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/calls.h"
#include "analysis/loops.h"
#include "map/dispatch.h"
#include "map/nearby.h"
#include "map/statements.h"
#include "map/webs.h"

enum {
    WEIGHT_SCALE = 1000,
    HEIGHT_STRETCHES = 512, /* the most that a unit's heights are given for */
};

struct reporter {
    const struct compiled *unit;
    const struct program *program;
    const struct code *code;
    struct arena *arena; /* the report's */
    struct arena scratch;
    struct unit_report *report;
    struct flow flow;
    struct clue_search clues;
    uint32_t *function_index; /* by function ID: its ID in the map */
    struct nearby *nearby;    /* by function ID, as is the next */
    struct statements *statements;
    struct table call_places; /* from a call's item to its location */
    struct table spills;      /* from a function and a value to the index in its spills */
    struct table homes;       /* the pairs of a function and a slot that it owns a value in */
};

static uint64_t pair_key(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static struct map_place place_of(const struct reporter *reporter, uint32_t location)
{
    return place_of_range(ir_location(reporter->program, location).range);
}

static uint32_t pc_of(const struct reporter *reporter, uint32_t item)
{
    return reporter->unit->bytecode.item_pc[item];
}

/* From items to program counters. */
static span_vec translate_spans(const struct reporter *reporter, const span_vec *items)
{
    span_vec spans = {ARENA_NEW(reporter->arena, struct map_span, items->count), 0, items->count};

    VEC_EACH (span, items)
        spans.at[spans.count++] =
            (struct map_span){pc_of(reporter, span->begin), pc_of(reporter, span->end)};
    return spans;
}

static void report_options(struct reporter *reporter)
{
    const struct settings *settings = &reporter->unit->settings;
    const char *disabled = settings->disabled;

    VEC_PUSH(reporter->arena, &reporter->report->unit.options,
             (struct map_options){
                 .level = settings->level,
                 .runs = arena_printf(reporter->arena, "%u", settings->runs),
                 .reach = settings->reach,
                 .evm_version = evm_version_names[settings->evm_version],
                 .assume_memory_safe = settings->assume_memory_safe,
                 .disabled = disabled == NULL
                                 ? NULL
                                 : arena_string(reporter->arena, disabled, strlen(disabled)),
             });
}

/* The operand of the PUSH that an item became. */
static uint32_t pushed_by(const struct reporter *reporter, uint32_t item)
{
    const uint32_t pc = pc_of(reporter, item);

    return (uint32_t)word_clamp(word_from_bytes(reporter->unit->bytecode.bytes.at + pc + 1,
                                                pc_of(reporter, item + 1) - pc - 1));
}

static void report_bytecode(struct reporter *reporter)
{
    const struct bytecode *bytecode = &reporter->unit->bytecode;
    const item_vec *items = &reporter->unit->output.items;
    struct map_unit *unit = &reporter->report->unit;

    VEC_EACH (hole, &bytecode->libraries)
        VEC_PUSH(reporter->arena, &unit->holes,
                 (struct map_hole){HOLE_LIBRARY, hole->offset, ADDRESS_BYTES});
    VEC_EACH (hole, &bytecode->immutables)
        VEC_PUSH(reporter->arena, &unit->holes,
                 (struct map_hole){HOLE_IMMUTABLE, hole->offset, WORD_BYTES});
    for (uint32_t i = 0; i < items->count; i++) {
        if (items->at[i].op == ITEM_PUSH_DEPLOY_ADDRESS)
            VEC_PUSH(reporter->arena, &unit->holes,
                     (struct map_hole){HOLE_DEPLOY_ADDRESS, pc_of(reporter, i) + 1, ADDRESS_BYTES});
        if (items->at[i].op == ITEM_PUSH_SUB_OFFSET && unit->code == CODE_CREATION &&
            reporter->unit->subs[items->at[i].arg] == runtime_of(reporter->unit))
            unit->runtime_offset = pushed_by(reporter, i);
    }
    unit->size = bytecode->bytes.count;
    unit->keccak256 = hash_bytecode(unit, bytecode->bytes.at, reporter->arena);
}

static void report_placement(struct reporter *reporter)
{
    const struct code *code = reporter->code;
    struct map_unit *unit = &reporter->report->unit;
    const bool guarded = code->placement == PLACEMENT_GUARD;

    unit->reason = code->safety.reason;
    if (code->placement == PLACEMENT_NONE)
        return;
    VEC_PUSH(reporter->arena, &unit->region,
             (struct map_region){
                 .address = code->region_address,
                 .size = code->region_size,
                 .guard = guarded ? code->safety.guard : NO_ID,
                 .heap = guarded ? code->safety.guard + code->heap_shift : NO_ID,
                 .colouring_saved = unit->value_count - reporter->homes.count,
                 .overlay_saved = reporter->homes.count - unit->slot_count,
             });
    if (!guarded)
        VEC_PUSH(reporter->arena, &unit->relocation,
                 (struct map_relocation){
                     .offset = code->relocation_size,
                     .folded = reporter->program->relocation.folded,
                     .small = reporter->program->relocation.small,
                     .general = reporter->program->relocation.general,
                     .gas = SMALL_RELOCATION_GAS * reporter->program->relocation.small +
                            GENERAL_RELOCATION_GAS * reporter->program->relocation.general,
                 });

    struct table seen = {0}; /* a block in a modifier occurs once for each use */

    VEC_EACH (location, &code->safety.culprits) {
        const struct map_place place = place_of(reporter, *location);
        const uint64_t key = pair_key(place.source, place.begin);

        if (table_get(&seen, key) == NO_ID)
            VEC_PUSH(reporter->arena, &unit->culprits, place);
        table_set(&reporter->scratch, &seen, key, 0);
    }
}

static void report_externals(struct reporter *reporter)
{
    const external_vec externals = find_externals(&reporter->flow);

    VEC_EACH (external, &externals) {
        const struct height height = external->height;
        const bool bounded = height.per_level != NO_ID && height.per_level > 0;
        const uint32_t room = EVM_STACK_LIMIT - MIN_OF(height.words, (uint32_t)EVM_STACK_LIMIT);

        VEC_PUSH(reporter->arena, &reporter->report->unit.externals,
                 (struct map_external){
                     .selector = external->is_fallback
                                     ? NULL
                                     : arena_printf(reporter->arena, "0x%08x", external->selector),
                     .height = height.words,
                     .per_level = height.per_level,
                     .max_depth = bounded ? room / height.per_level : NO_ID,
                     .place = place_of_range(external->range),
                 });
    }
}

static int compare_calls(const void *left, const void *right)
{
    const struct map_call *a = left;
    const struct map_call *b = right;

    return ORDER_OF(a->pc, b->pc);
}

static void report_calls(const struct reporter *reporter, const struct walked *walked,
                         struct map_function *function)
{
    uint32_t kept = 0;

    VEC_EACH (call, &walked->calls)
        VEC_PUSH(
            reporter->arena, &function->calls,
            (struct map_call){pc_of(reporter, call->item), reporter->function_index[call->callee],
                              !call->returns,
                              place_of(reporter, table_get(&reporter->call_places, call->item))});
    VEC_SORT(&function->calls, compare_calls);
    VEC_EACH (call, &function->calls)
        if (kept == 0 || compare_calls(call, &function->calls.at[kept - 1]) != 0)
            function->calls.at[kept++] = *call;
    function->calls.count = kept;
}

static struct map_function report_function(struct reporter *reporter, const struct function *fn)
{
    const struct flow_function *traced = &reporter->flow.functions[fn->id];
    const struct function_code *emitted = &reporter->code->functions[fn->id];
    struct map_function function = {
        .id = reporter->function_index[fn->id],
        .recursive = summary_of(fn)->recursive,
        .frame_address = emitted->frame_slots > 0 ? emitted->frame_address : NO_ID,
        .frame_slots = emitted->frame_slots > 0 ? emitted->frame_slots : NO_ID,
        .height = traced->walked.height,
        .total_height = traced->total_height,
        .below = traced->below,
        .per_level = traced->height.per_level,
        .place = place_of(reporter, fn->id == 0 ? 0 : fn->location),
    };
    span_vec items = {0};

    VEC_EACH (index, &traced->walked.runs) {
        const struct run *run = &reporter->flow.runs.at[*index];

        VEC_PUSH(&reporter->scratch, &items, (struct map_span){run->first, run->end});
    }
    merge_spans(&items);
    function.code = translate_spans(reporter, &items);
    report_calls(reporter, &traced->walked, &function);
    return function;
}

static void report_functions(struct reporter *reporter)
{
    const uint32_t count = reporter->program->functions.count;
    struct table by_location = {0};
    uint32_t next = 0;

    VEC_EACH (declaration, &reporter->program->source.declarations) {
        table_set(&reporter->scratch, &by_location, declaration->location,
                  reporter->report->declarations.count);
        VEC_PUSH(reporter->arena, &reporter->report->declarations,
                 (struct declared){arena_printf(reporter->arena, "%s", declaration->name),
                                   place_of(reporter, declaration->location)});
    }
    reporter->function_index = arena_filled(&reporter->scratch, count, NO_ID);
    for (function_id id = 0; id < count; id++)
        if (reporter->flow.functions[id].entry != NO_ID)
            reporter->function_index[id] = next++;
    for (function_id id = 0; id < count; id++) {
        if (reporter->function_index[id] == NO_ID)
            continue;

        const struct function *fn = reporter->program->functions.at[id];
        struct map_function function = report_function(reporter, fn);
        const uint32_t declared = table_get(&by_location, fn->location);

        if (declared != NO_ID)
            function.name = reporter->report->declarations.at[declared].name;
        VEC_PUSH(reporter->arena, &reporter->report->unit.functions, function);
    }
}

static void report_heights(struct reporter *reporter)
{
    const uint32_t count = reporter->code->assembly.items.count;
    const uint32_t stretch = count / HEIGHT_STRETCHES + 1;
    const uint32_t *heights = heights_by_item(&reporter->flow);
    const size_t room = HEIGHT_STRETCHES * sizeof "4294967295 4294967295 ";
    char *text = arena_alloc(&reporter->scratch, room, 1);
    size_t length = 0;
    uint32_t previous = NO_ID;

    for (uint32_t first = 0; first < count; first += stretch) {
        uint32_t height = 0;

        for (uint32_t i = first; i < MIN_OF(first + stretch, count); i++)
            height = MAX_OF(height, heights[i]);
        if (height != previous)
            length += (size_t)snprintf(text + length, room - length, "%s%u %u",
                                       length > 0 ? " " : "", pc_of(reporter, first), height);
        previous = height;
    }
    VEC_PUSH(reporter->arena, &reporter->report->unit.heights,
             (struct map_heights){arena_string(reporter->arena, text, length)});
}

static void report_cause(struct reporter *reporter, const struct function *fn,
                         const struct spill *spill, struct map_value *value)
{
    struct map_cause cause = {spill->cause, NULL, NO_ID, NO_ID, NO_ID, false, NO_PLACE};
    const uint32_t nearby =
        reporter->nearby[fn->id].spills[spill - reporter->code->functions[fn->id].spills.at];

    if (spill->cause == SPILL_REACH) {
        cause.depth = spill->depth;
        cause.candidates = spill->candidates;
        cause.weight = (uint32_t)fmin(fmax(spill->weight * WEIGHT_SCALE, 0), INT32_MAX);
        cause.near = nearby != NO_ID;
        cause.place = place_of(reporter, cause.near ? nearby : spill->blocked_location);
        add_clues(&reporter->clues, fn, spill->blocked);
        reporter->report->clues[value->id].blocked = take_clues(&reporter->clues, reporter->arena);
    }
    value->cause.at = arena_copy(reporter->arena, &cause, 1, sizeof cause);
    value->cause.count = value->cause.capacity = 1;
}

static void report_access(struct reporter *reporter, uint32_t index, struct map_value *value)
{
    const struct item *item = &reporter->code->assembly.items.at[index];
    const struct slot_access *access = access_at(reporter->code, index);
    const struct function *fn = reporter->program->functions.at[access->function];
    const uint32_t bytes = pc_of(reporter, index + 1) - pc_of(reporter, index - 1);
    const struct statements *statements = &reporter->statements[fn->id];
    const struct source_range range = item->op == OP_MLOAD
                                          ? range_of_load(statements, reporter->code, index)
                                          : range_of_store(statements, access);

    VEC_PUSH(reporter->arena, item->op == OP_MLOAD ? &value->loads : &value->stores,
             (struct map_access){pc_of(reporter, index), access->address,
                                 access->kind == ACCESS_SAVE, place_of_range(range)});
    value->bytes += bytes;
    value->gas += op_table[item->op].gas + op_table[bytes == 2 ? OP_PUSH0 : OP_PUSH1].gas;
    value->loop_depth = MAX_OF(value->loop_depth, loop_depth(fn, access->block));
}

/* Gives a value its function, its place, its clues and its cause, from its SSA values. */
static void identify(struct reporter *reporter, const struct web *web, struct map_value *value)
{
    const struct code *code = reporter->code;
    const function_id owner = access_at(code, web->items.at[0])->function;
    const struct function *fn = reporter->program->functions.at[owner];
    const struct spill *chosen = NULL;
    struct table members = {0};

    VEC_EACH (item, &web->items) {
        const value_id member = access_at(code, *item)->value;

        if (ir_is_constant(member) || table_get(&members, member) != NO_ID)
            continue;
        table_add(&reporter->scratch, &members, member, 0);
        add_clues(&reporter->clues, fn, member);

        const uint32_t spill = table_get(&reporter->spills, pair_key(owner, member));

        if (spill != NO_ID && chosen == NULL)
            chosen = &code->functions[owner].spills.at[spill];
        if (value->place.source == NO_ID)
            value->place = place_of(reporter, ir_instr(fn, member)->location);
        if (value->caller.count == 0 &&
            !is_shown_location(fn->program, ir_instr(fn, member)->location) &&
            reporter->statements[owner].of_value[member] != NO_ID)
            VEC_PUSH(reporter->arena, &value->caller,
                     place_of(reporter, reporter->statements[owner].of_value[member]));
        if (ir_op(fn, member) == IR_PARAM)
            value->kind = VALUE_PARAMETER;
        if (ir_op(fn, member) == IR_RETURN_ADDRESS)
            value->kind = VALUE_RETURN_ADDRESS;
    }
    value->function = reporter->function_index[owner];
    table_set(&reporter->scratch, &reporter->homes, pair_key(owner, web->address), 0);
    reporter->report->clues[value->id].own = take_clues(&reporter->clues, reporter->arena);
    reporter->report->clues[value->id].nearby =
        place_of(reporter, chosen == NULL ? NO_ID : reporter->nearby[owner].values[chosen->value]);
    if (chosen != NULL)
        report_cause(reporter, fn, chosen, value);
}

static void report_slots(struct reporter *reporter)
{
    const web_vec webs = find_webs(&reporter->flow);
    struct map_unit *unit = &reporter->report->unit;

    VEC_EACH (id, &reporter->program->bottom_up) {
        const struct function_code *emitted = &reporter->code->functions[*id];

        for (uint32_t i = 0; i < emitted->spills.count; i++)
            table_set(&reporter->scratch, &reporter->spills,
                      pair_key(*id, emitted->spills.at[i].value), i);
    }
    start_clue_search(&reporter->clues, reporter->program, &reporter->scratch);
    reporter->report->clues = ARENA_NEW(reporter->arena, struct value_clues, webs.count);
    VEC_EACH (web, &webs) {
        struct map_value value = {.id = unit->value_count++,
                                  .place = NO_PLACE,
                                  .live = translate_spans(reporter, &web->live)};

        VEC_EACH (item, &web->items)
            report_access(reporter, *item, &value);
        identify(reporter, web, &value);
        if (unit->slots.count == 0 || VEC_LAST(&unit->slots).address != web->address)
            VEC_PUSH(reporter->arena, &unit->slots, (struct map_slot){.address = web->address});
        VEC_PUSH(reporter->arena, &VEC_LAST(&unit->slots).values, value);
        unit->store_count += value.stores.count;
        unit->load_count += value.loads.count;
        unit->gas += value.gas;
        unit->bytes += value.bytes;
    }
    unit->slot_count = unit->slots.count;
}

/* A call that a helper makes for nothing of the user's, as when the dispatcher decodes arguments,
 * counts to the last of the user's code before it: there, the external function. */
static void find_users_code(struct reporter *reporter)
{
    const struct program *program = reporter->program;
    struct arena *scratch = &reporter->scratch;

    reporter->nearby = ARENA_NEW(scratch, struct nearby, program->functions.count);
    reporter->statements = ARENA_NEW(scratch, struct statements, program->functions.count);
    VEC_EACH (id, &program->bottom_up) {
        const struct function_code *emitted = &reporter->code->functions[*id];

        reporter->nearby[*id] = find_nearby(program->functions.at[*id], emitted, scratch);
        reporter->statements[*id] = find_statements(program->functions.at[*id], scratch);
        VEC_EACH (site, &emitted->calls) {
            const uint32_t served = reporter->statements[*id].of_value[site->call];
            const uint32_t location =
                served != NO_ID ? served : reporter->nearby[*id].values[site->call];

            if (location != NO_ID)
                table_set(scratch, &reporter->call_places, site->item, location);
        }
    }
}

static void report_lifted(void *argument)
{
    struct reporter *reporter = argument;
    struct map_unit *unit = &reporter->report->unit;

    trace_flow(&reporter->flow, reporter->program, reporter->code, &reporter->scratch);
    unit->height = reporter->flow.functions[0].height.words;
    unit->per_level = reporter->flow.functions[0].height.per_level;
    if (unit->code == CODE_RUNTIME)
        report_externals(reporter);
    find_users_code(reporter);
    report_functions(reporter);
    report_heights(reporter);
    report_slots(reporter);
    report_placement(reporter);
}

/* The region of a unit that was not lifted holds a word only within one access, so it has no
 * values. */
static void report_expansion(struct reporter *reporter)
{
    const struct expansion *expansion = &reporter->unit->expansion;
    struct map_unit *unit = &reporter->report->unit;

    VEC_PUSH(reporter->arena, &unit->region,
             (struct map_region){.size = expansion->region_size, .guard = NO_ID, .heap = NO_ID});
    VEC_PUSH(reporter->arena, &unit->relocation,
             (struct map_relocation){.offset = expansion->region_size,
                                     .folded = expansion->folded,
                                     .general = expansion->general,
                                     .gas = expansion->gas});
}

const struct unit_report *report_unit(const struct compiled *unit, const struct program *program,
                                      const struct code *code, struct arena *arena)
{
    struct reporter reporter = {.unit = unit,
                                .program = program,
                                .code = code,
                                .arena = arena,
                                .scratch = {.trap = arena->trap},
                                .report = ARENA_NEW(arena, struct unit_report, 1)};

    reporter.report->unit = (struct map_unit){
        .code = unit->input->is_runtime ? CODE_RUNTIME : CODE_CREATION,
        .placement = unit->placement,
        .reason = NO_ID,
        .unlifted = unit->unlifted,
        .shrunk = unit->shrunk,
        .runtime_offset = NO_ID,
        .height = NO_ID,
        .per_level = NO_ID,
    };
    report_options(&reporter);
    report_bytecode(&reporter);
    if (unit->expansion.region_size > 0)
        report_expansion(&reporter);

    const bool done = code == NULL || trap_run(arena->trap, report_lifted, &reporter);

    arena_free(&reporter.scratch);
    if (!done)
        trap_rethrow(arena->trap);
    return reporter.report;
}

const struct compiled *runtime_of(const struct compiled *unit)
{
    return unit->input->runtime != NULL ? unit->subs[0] : NULL;
}
