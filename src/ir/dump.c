#include "ir/dump.h"

#include "ir/edit.h"
#include "ir/verify.h"
#include "support/text.h"

const char *const constant_names[CONSTANT_KINDS] = {
    [CONSTANT_HEAP_SHIFT] = "memoryguard",  [CONSTANT_RELOCATION] = "relocated",
    [CONSTANT_SUB_OFFSET] = "sub_offset",   [CONSTANT_SUB_SIZE] = "sub_size",
    [CONSTANT_DATA_OFFSET] = "data_offset", [CONSTANT_PROGRAM_SIZE] = "bytecode_size",
    [CONSTANT_LIBRARY] = "library",         [CONSTANT_IMMUTABLE] = "immutable",
};

struct edge {
    uint32_t position; /* of the predecessor */
    uint32_t index;
};

struct printer {
    const struct program *program;
    struct arena *arena;
    byte_vec *text;
    uint32_t *locations; /* by location: its number in the text; NULL to print it as it is */
    const struct function *fn;
    uint32_t *numbers;  /* by value */
    struct edge *edges; /* into the block in hand, by position */
};

#define PRINT(printer, ...) text_printf((printer)->arena, (printer)->text, __VA_ARGS__)

/* Not tolower(), which follows the locale of the program that calls the library. */
const char *ir_op_name(enum op op, char name[IR_NAME_SIZE])
{
    char *next = name;

    for (const char *letter = op_table[op].name; *letter != '\0'; letter++)
        *next++ = (char)(*letter == '-' ? '_' : *letter | ' ');
    *next = '\0';
    return name;
}

static void print_location(const struct printer *printer, uint32_t location)
{
    if (location < printer->program->source.locations.count)
        PRINT(printer, " @%u",
              printer->locations != NULL ? printer->locations[location] : location);
}

static void print_notes(const struct printer *printer, value_id value)
{
    const struct instr *instr = ir_instr(printer->fn, value);

    if (instr->flags != 0)
        PRINT(printer, " flags %u", instr->flags);
    print_location(printer, instr->location);
    if (instr->debug != NO_ID)
        PRINT(printer, " !%u", instr->debug);
}

static void print_constant(const struct printer *printer, const struct constant *constant)
{
    char hex[WORD_HEX_SIZE];

    word_to_hex(constant->number, hex);
    if (constant->kind == CONSTANT_NUMBER)
        PRINT(printer, "0x%s", hex);
    else if (constant->kind == CONSTANT_HEAP_SHIFT || constant->kind == CONSTANT_RELOCATION)
        PRINT(printer, "%s(0x%s)", constant_names[constant->kind], hex);
    else if (constant->kind == CONSTANT_PROGRAM_SIZE)
        PRINT(printer, "%s", constant_names[constant->kind]);
    else
        PRINT(printer, "%s(%u)", constant_names[constant->kind], constant->index);
}

/* A dump is also wanted of a function that fails the verifier. */
static void print_value(const struct printer *printer, value_id value)
{
    if (value != NO_ID)
        value = ir_resolve(printer->fn, value);
    if (value == NO_ID || (!ir_is_constant(value) && printer->numbers[value] == NO_ID))
        PRINT(printer, "?");
    else if (ir_is_constant(value))
        print_constant(printer, ir_constant_of(printer->fn->program, value));
    else
        PRINT(printer, "v%u", printer->numbers[value]);
}

static void print_values(const struct printer *printer, const value_id *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        PRINT(printer, "%s", i > 0 ? ", " : "");
        print_value(printer, values[i]);
    }
}

/* A parameter or a result; one that is missing is `_`. */
static void print_definition(const struct printer *printer, value_id value)
{
    if (value == NO_ID) {
        PRINT(printer, "_");
        return;
    }
    print_value(printer, value);
    print_notes(printer, value);
}

/* Prints the call or verbatim at `index` of a body with its results. */
static void print_call(const struct printer *printer, const id_vec *body, uint32_t index)
{
    const struct function *fn = printer->fn;
    const value_id value = body->at[index];
    const struct instr *call = ir_instr(fn, value);
    const uint32_t count = ir_result_count(fn, call);
    value_id *results = arena_filled(fn->program->scratch, count, NO_ID);

    while (++index < body->count && ir_op(fn, body->at[index]) == IR_RESULT)
        if (ir_instr(fn, body->at[index])->aux < count)
            results[ir_instr(fn, body->at[index])->aux] = body->at[index];
    PRINT(printer, "    ");
    for (uint32_t i = 0; i < count; i++) {
        print_definition(printer, results[i]);
        PRINT(printer, "%s", i + 1 < count ? ", " : " = ");
    }
    if (call->op == IR_CALL) {
        PRINT(printer, "invoke f%u", call->aux);
    } else {
        PRINT(printer, "verbatim 0x");
        hex_append(printer->arena, printer->text,
                   fn->program->source.verbatims.at[call->aux].bytes);
    }
    PRINT(printer, "(");
    print_values(printer, call->args, call->arg_count);
    PRINT(printer, ")");
    if (call->op == IR_CALL)
        PRINT(printer, " height %u", call->height);
    print_notes(printer, value);
    PRINT(printer, "\n");
}

static void print_instr(const struct printer *printer, const struct block *block, value_id value)
{
    const struct function *fn = printer->fn;
    const struct instr *instr = ir_instr(fn, value);
    const char *separator = " ";
    char name[IR_NAME_SIZE];

    PRINT(printer, "    ");
    if (op_table[instr->op].outputs > 0)
        PRINT(printer, "v%u = ", printer->numbers[value]);
    PRINT(printer, "%s", ir_op_name(instr->op, name));
    if (instr->op == ITEM_ASSIGN_IMMUTABLE)
        PRINT(printer, "(%u)", instr->aux);
    for (uint32_t i = 0; i < instr->arg_count; i++, separator = ", ") {
        const bool is_edge = instr->op == IR_PHI && instr->arg_count == block->preds.count;

        PRINT(printer, "%s", separator);
        if (is_edge)
            PRINT(printer, "b%u: ", printer->edges[i].position);
        print_value(printer, instr->args[is_edge ? printer->edges[i].index : i]);
    }
    for (uint32_t i = 0; value == block->terminator && i < block->succs.count;
         i++, separator = ", ")
        PRINT(printer, "%sb%u", separator, ir_block(fn, block->succs.at[i])->position);
    print_notes(printer, value);
    PRINT(printer, "\n");
}

static int by_position(const void *left, const void *right)
{
    return ORDER_OF(((const struct edge *)left)->position, ((const struct edge *)right)->position);
}

static void print_block(struct printer *printer, const struct block *block)
{
    printer->edges = ARENA_NEW(printer->program->scratch, struct edge, block->preds.count + 1);
    for (uint32_t i = 0; i < block->preds.count; i++)
        printer->edges[i] = (struct edge){ir_block(printer->fn, block->preds.at[i])->position, i};
    qsort(printer->edges, block->preds.count, sizeof *printer->edges, by_position);
    PRINT(printer, "b%u:", block->position);
    print_location(printer, block->location);
    PRINT(printer, "\n");
    VEC_EACH (phi, &block->phis)
        print_instr(printer, block, *phi);
    for (uint32_t i = 0; i < block->body.count; i++) {
        const enum op op = ir_op(printer->fn, block->body.at[i]);

        if (ir_has_results(op))
            print_call(printer, &block->body, i);
        else if (op != IR_RESULT)
            print_instr(printer, block, block->body.at[i]);
    }
    print_instr(printer, block, block->terminator);
}

static void number_values(const struct printer *printer, const id_vec *values, uint32_t *count)
{
    VEC_EACH (each, values)
        if (op_table[ir_op(printer->fn, *each)].outputs > 0)
            printer->numbers[*each] = (*count)++;
}

static void print_function(struct printer printer, const struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    uint32_t count = 0;

    printer.fn = fn;
    printer.numbers = arena_filled(scratch, fn->instrs.count, NO_ID);
    number_values(&printer, &fn->params, &count);
    VEC_EACH (block, &fn->order) {
        number_values(&printer, &ir_block(fn, *block)->phis, &count);
        number_values(&printer, &ir_block(fn, *block)->body, &count);
    }
    PRINT(&printer, "function f%u(", fn->id);
    VEC_EACH (param, &fn->params) {
        PRINT(&printer, "%s", param > fn->params.at ? ", " : "");
        print_definition(&printer, *param);
    }
    PRINT(&printer, ") -> %u", fn->result_count);
    print_location(&printer, fn->location);
    PRINT(&printer, "\n");
    VEC_EACH (block, &fn->order)
        print_block(&printer, ir_block(fn, *block));
    arena_release(scratch, mark);
}

void ir_dump_function(const struct function *fn, struct arena *arena, byte_vec *text)
{
    print_function((struct printer){.program = fn->program, .arena = arena, .text = text}, fn);
}

static void use_location(const struct printer *printer, uint32_t location)
{
    if (location < printer->program->source.locations.count)
        printer->locations[location] = 0;
}

static void use_locations_of(const struct printer *printer, const struct function *fn)
{
    use_location(printer, fn->location);
    VEC_EACH (param, &fn->params)
        use_location(printer, ir_instr(fn, *param)->location);
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        use_location(printer, block->location);
        for (uint32_t i = 0; i < block_length(block); i++) {
            const struct instr *instr = ir_instr(fn, block_value(block, i));

            use_location(printer, instr->location);
            if (instr->location != NO_ID && (instr->op == IR_CALL || op_is_pair(instr->op)))
                use_location(printer, instr->location + 1);
        }
    }
}

static void number_locations(struct printer *printer, const id_vec *functions)
{
    const struct program *program = printer->program;
    const struct source_info *source = &program->source;
    uint32_t count = 0;

    printer->locations = arena_filled(program->scratch, source->locations.count, NO_ID);
    use_location(printer, 0);
    VEC_EACH (id, functions)
        use_locations_of(printer, program->functions.at[*id]);
    VEC_EACH (location, &source->unsafe_assembly)
        use_location(printer, *location);
    VEC_EACH (declaration, &source->declarations)
        use_location(printer, declaration->location);
    VEC_EACH (selector, &source->selectors)
        use_location(printer, selector->location);
    VEC_EACH (debug, &program->debug_values)
        if (debug->kind != DEBUG_UNION)
            use_location(printer, debug->location);
    for (uint32_t location = 0; location < source->locations.count; location++)
        if (printer->locations[location] != NO_ID)
            printer->locations[location] = count++;
}

static void print_strings(const struct printer *printer, const char *kind, const string_vec *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        PRINT(printer, "\n%s %u %s", kind, i, list->at[i] == NULL ? "_" : "");
        if (list->at[i] != NULL)
            text_append_quoted(printer->arena, printer->text, list->at[i]);
    }
}

static void print_unit(const struct printer *printer, const struct unit *unit)
{
    PRINT(printer, "unit %u %s ", unit->index, unit_kind(unit));
    text_append_quoted(printer->arena, printer->text, unit->contract);
    PRINT(printer, "\nevm %s", evm_version_names[printer->program->settings->evm_version]);
    print_strings(printer, "source", &unit->sources);
    print_strings(printer, "name", &unit->names);
    for (uint32_t i = 0; i < unit->subs.count; i++)
        PRINT(printer, "\nsub %u u%u%s", i, unit->subs.at[i]->index,
              i == 0 && unit->runtime != NULL ? " deployed" : "");
    for (uint32_t i = 0; i < unit->blobs.count; i++) {
        PRINT(printer, "\ndata %u 0x", i);
        hex_append(printer->arena, printer->text, unit->blobs.at[i]);
    }
    PRINT(printer, "%s", unit->auxdata.size > 0 ? "\nauxdata 0x" : "");
    hex_append(printer->arena, printer->text, unit->auxdata);
}

static void print_facts(const struct printer *printer, const struct source_info *source)
{
    if (source->guard != 0)
        PRINT(printer, "\nguard 0x%x", source->guard);
    if (source->has_no_heights)
        PRINT(printer, "\nno_heights");
    if (printer->program->memory_safe)
        PRINT(printer, "\nmemory_safe");
    VEC_EACH (location, &source->unsafe_assembly) {
        PRINT(printer, "\nunsafe");
        print_location(printer, *location);
    }
    VEC_EACH (declaration, &source->declarations) {
        PRINT(printer, "\ndeclare ");
        text_append_quoted(printer->arena, printer->text, declaration->name);
        print_location(printer, declaration->location);
    }
    VEC_EACH (selector, &source->selectors) {
        PRINT(printer, "\nselector 0x%08x", selector->value);
        print_location(printer, selector->location);
    }
}

static void print_locations(const struct printer *printer, const struct source_info *source)
{
    static const char *const anchors[] = {"", [ANCHOR_LABEL] = " label", [ANCHOR_JUMP] = " jump"};

    for (uint32_t location = 0; location < source->locations.count; location++) {
        const struct source_location *entry = &source->locations.at[location];

        if (printer->locations[location] == NO_ID)
            continue;
        PRINT(printer, "location %u %d:%d:%d", printer->locations[location], entry->range.source,
              entry->range.begin, entry->range.end);
        if (entry->modifier_depth > 0)
            PRINT(printer, " depth %u", entry->modifier_depth);
        PRINT(printer, "%s\n", anchors[entry->anchor]);
    }
}

static void print_debug_values(const struct printer *printer)
{
    for (uint32_t i = 0; i < printer->program->debug_values.count; i++) {
        const struct debug_value *debug = &printer->program->debug_values.at[i];

        if (debug->kind == DEBUG_UNION) {
            PRINT(printer, "debug %u union %u %u", i, debug->left, debug->right);
        } else {
            PRINT(printer, "debug %u %s", i, debug->kind == DEBUG_READ ? "read" : "write");
            print_location(printer, debug->location);
        }
        PRINT(printer, "\n");
    }
}

void ir_dump(const struct program *program, struct arena *arena, byte_vec *text)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    const id_vec functions = ir_reachable_functions(program, program->scratch);
    struct printer printer = {.program = program, .arena = arena, .text = text};

    number_locations(&printer, &functions);
    print_unit(&printer, program->unit);
    print_facts(&printer, &program->source);
    PRINT(&printer, "\n\n");
    VEC_EACH (id, &functions) {
        print_function(printer, program->functions.at[*id]);
        PRINT(&printer, "\n");
    }
    print_locations(&printer, &program->source);
    print_debug_values(&printer);
    arena_release(program->scratch, mark);
}
