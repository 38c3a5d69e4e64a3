/* Prints functions like this, with operands in the EVM's order:
 *
 *     function f1(v0) -> 1
 *     b0:
 *         branch v0, b1, b2
 *     b1:
 *         v1 = sub v0, 0x1
 *         v2 = invoke f1(v1) held 1
 *         goto b2
 *     b2:
 *         v3 = phi b0: 0x0, b1: v2
 *         leave v3
 */
#include "ir/dump.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#include "ir/verify.h"

struct printer {
    const struct function *fn;
    struct arena *arena;
    byte_vec *text;
    uint32_t *numbers; /* by value */
};

static void print(const struct printer *printer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static void print(const struct printer *printer, const char *format, ...)
{
    byte_vec *text = printer->text;
    va_list arguments;

    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    VEC_RESERVE(printer->arena, text, text->count + length + 1);
    va_start(arguments, format);
    (void)vsnprintf((char *)text->at + text->count, length + 1, format, arguments);
    va_end(arguments);
    text->count += (uint32_t)length;
}

static void print_constant(const struct printer *printer, const struct constant *constant)
{
    static const char *const names[] = {
        [CONSTANT_HEAP_SHIFT] = "memoryguard",     [CONSTANT_RELOCATION] = "relocated",
        [CONSTANT_SUB_OFFSET] = "sub_offset",      [CONSTANT_DATA_OFFSET] = "data_offset",
        [CONSTANT_PROGRAM_SIZE] = "bytecode_size", [CONSTANT_LIBRARY] = "library",
        [CONSTANT_IMMUTABLE] = "immutable",
    };
    char hex[WORD_HEX_SIZE];

    word_to_hex(constant->number, hex);
    if (constant->kind == CONSTANT_NUMBER)
        print(printer, "0x%s", hex);
    else if (constant->kind == CONSTANT_HEAP_SHIFT || constant->kind == CONSTANT_RELOCATION)
        print(printer, "%s(0x%s)", names[constant->kind], hex);
    else if (constant->kind == CONSTANT_PROGRAM_SIZE)
        print(printer, "%s", names[constant->kind]);
    else
        print(printer, "%s(%u)", names[constant->kind], constant->index);
}

/* A dump is also wanted of a function that fails the verifier. */
static void print_value(const struct printer *printer, value_id value)
{
    if (value != NO_ID)
        value = ir_resolve(printer->fn, value);
    if (value == NO_ID || (!ir_is_constant(value) && printer->numbers[value] == NO_ID))
        print(printer, "?");
    else if (ir_is_constant(value))
        print_constant(printer, ir_constant_of(printer->fn->program, value));
    else
        print(printer, "v%u", printer->numbers[value]);
}

static void print_values(const struct printer *printer, const value_id *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            print(printer, ", ");
        print_value(printer, values[i]);
    }
}

static void print_name(const struct printer *printer, enum op op)
{
    for (const char *letter = op_table[op].name; *letter != '\0'; letter++)
        VEC_PUSH(printer->arena, printer->text, (uint8_t)tolower((unsigned char)*letter));
}

/* Prints the call at `index` of a body with its results, an unused one as `_`. */
static void print_call(const struct printer *printer, const id_vec *body, uint32_t index)
{
    const struct function *fn = printer->fn;
    const struct instr *call = ir_instr(fn, body->at[index]);
    const uint32_t count = ir_callee(fn, call)->result_count;
    value_id *results = arena_filled(fn->program->scratch, count, NO_ID);

    while (++index < body->count && ir_op(fn, body->at[index]) == IR_RESULT)
        if (ir_instr(fn, body->at[index])->aux < count)
            results[ir_instr(fn, body->at[index])->aux] = body->at[index];
    print(printer, "    ");
    for (uint32_t i = 0; i < count; i++) {
        if (results[i] == NO_ID)
            print(printer, "_");
        else
            print_value(printer, results[i]);
        print(printer, "%s", i + 1 < count ? ", " : " = ");
    }
    print(printer, "invoke f%u(", call->aux);
    print_values(printer, call->args, call->arg_count);
    print(printer, ") held %u\n", call->held);
}

static void print_instr(const struct printer *printer, const struct block *block, value_id value)
{
    const struct function *fn = printer->fn;
    const struct instr *instr = ir_instr(fn, value);
    const char *separator = " ";

    print(printer, "    ");
    if (op_table[instr->op].outputs > 0)
        print(printer, "v%u = ", printer->numbers[value]);
    print_name(printer, (enum op)instr->op);
    if (instr->op == ITEM_ASSIGN_IMMUTABLE)
        print(printer, "(%u)", instr->aux);
    if (instr->op == IR_MARK)
        print(printer, " item %u", instr->origin);
    for (uint32_t i = 0; i < instr->arg_count; i++, separator = ", ") {
        print(printer, "%s", separator);
        if (instr->op == IR_PHI && i < block->preds.count)
            print(printer, "b%u: ", ir_block(fn, block->preds.at[i])->position);
        print_value(printer, instr->args[i]);
    }
    for (uint32_t i = 0; value == block->exit && i < block->succs.count; i++, separator = ", ")
        print(printer, "%sb%u", separator, ir_block(fn, block->succs.at[i])->position);
    print(printer, "\n");
}

static void print_block(const struct printer *printer, const struct block *block)
{
    print(printer, "b%u:\n", block->position);
    VEC_EACH (phi, &block->phis)
        print_instr(printer, block, *phi);
    for (uint32_t i = 0; i < block->body.count; i++) {
        const enum op op = ir_op(printer->fn, block->body.at[i]);

        if (op == IR_CALL)
            print_call(printer, &block->body, i);
        else if (op != IR_RESULT)
            print_instr(printer, block, block->body.at[i]);
    }
    print_instr(printer, block, block->exit);
}

static void number_values(const struct printer *printer, const id_vec *values, uint32_t *count)
{
    VEC_EACH (each, values)
        if (op_table[ir_op(printer->fn, *each)].outputs > 0)
            printer->numbers[*each] = (*count)++;
}

void ir_dump_function(const struct function *fn, struct arena *arena, byte_vec *text)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const struct printer printer = {fn, arena, text,
                                    arena_filled(scratch, fn->instrs.count, NO_ID)};
    uint32_t count = 0;

    number_values(&printer, &fn->params, &count);
    VEC_EACH (block, &fn->order) {
        number_values(&printer, &ir_block(fn, *block)->phis, &count);
        number_values(&printer, &ir_block(fn, *block)->body, &count);
    }
    print(&printer, "function f%u(", fn->id);
    print_values(&printer, fn->params.at, fn->params.count);
    print(&printer, ") -> %u\n", fn->result_count);
    VEC_EACH (block, &fn->order)
        print_block(&printer, ir_block(fn, *block));
    arena_release(scratch, mark);
}

void ir_dump(const struct program *program, struct arena *arena, byte_vec *text)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    const id_vec functions = ir_reachable_functions(program, program->scratch);

    VEC_EACH (id, &functions) {
        if (*id > 0)
            VEC_PUSH(arena, text, '\n');
        ir_dump_function(program->functions.at[*id], arena, text);
    }
    arena_release(program->scratch, mark);
}
