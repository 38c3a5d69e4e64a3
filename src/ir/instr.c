/* Making, changing and asking about instructions. */
#include <string.h>

#include "ir/ir.h"

value_id ir_new_instr(struct function *fn, block_id block, enum op op, uint32_t arg_count,
                      const value_id *args, uint32_t location)
{
    struct arena *arena = fn->program->arena;

    VEC_PUSH(arena, &fn->instrs,
             (struct instr){
                 .op = (uint16_t)op,
                 .arg_count = arg_count,
                 .args = args != NULL ? arena_copy(arena, args, arg_count, sizeof *args)
                                      : arena_filled(arena, arg_count, NO_ID),
                 .block = block,
                 .location = location,
                 .forward = NO_ID,
                 .debug = NO_ID,
             });
    return fn->instrs.count - 1;
}

value_id ir_append(struct function *fn, block_id block, enum op op, uint32_t arg_count,
                   const value_id *args, uint32_t location)
{
    const value_id value = ir_new_instr(fn, block, op, arg_count, args, location);

    VEC_PUSH(fn->program->arena, &ir_block(fn, block)->body, value);
    return value;
}

value_id ir_new_param(struct function *fn, uint32_t location)
{
    const value_id param = ir_new_instr(fn, fn->entry, IR_PARAM, 0, NULL, location);

    VEC_PUSH(fn->program->arena, &fn->params, param);
    return param;
}

value_id ir_new_phi(struct function *fn, block_id block, uint32_t location)
{
    const uint32_t count = ir_block(fn, block)->preds.count;
    const value_id phi = ir_new_instr(fn, block, IR_PHI, count, NULL, location);

    VEC_PUSH(fn->program->arena, &ir_block(fn, block)->phis, phi);
    return phi;
}

uint32_t ir_add_verbatim(struct program *program, struct verbatim verbatim)
{
    const struct blob code = verbatim.bytes;

    for (size_t at = 0; at < code.size; at += 1 + op_immediate_size(code.bytes[at]))
        program->source.reads_msize |= code.bytes[at] == OP_MSIZE;
    verbatim.bytes.bytes = arena_copy(program->arena, code.bytes, code.size, 1);
    VEC_PUSH(program->arena, &program->source.verbatims, verbatim);
    return program->source.verbatims.count - 1;
}

value_id ir_clone_instr(struct function *fn, block_id block, const struct instr *original)
{
    struct instr copy = *original;

    copy.args = arena_copy(fn->program->arena, copy.args, copy.arg_count, sizeof *copy.args);
    copy.block = block;
    copy.forward = NO_ID;
    if (copy.op == IR_PHI)
        copy.aux = 0;
    VEC_PUSH(fn->program->arena, &fn->instrs, copy);
    return fn->instrs.count - 1;
}

void ir_rewrite(struct function *fn, value_id value, enum op op, uint32_t arg_count,
                const value_id *args)
{
    struct instr *instr = ir_instr(fn, value);

    if (arg_count > instr->arg_count)
        instr->args = arena_copy(fn->program->arena, args, arg_count, sizeof *args);
    else if (arg_count > 0)
        memmove(instr->args, args, arg_count * sizeof *args);
    if (op == IR_PHI)
        instr->aux = 0;
    instr->op = (uint16_t)op;
    instr->arg_count = arg_count;
}

void ir_set_terminator(struct function *fn, block_id block, enum op op, uint32_t arg_count,
                       const value_id *args, uint32_t location)
{
    ir_rewrite(fn, ir_block(fn, block)->terminator, op, arg_count, args);
    ir_terminator(fn, block)->location = location;
}

static void attach_debug_value(struct function *fn, value_id value, uint32_t debug)
{
    struct program *program = fn->program;
    struct instr *instr = ir_instr(fn, value);

    if (instr->debug != NO_ID && instr->debug != debug) {
        VEC_PUSH(program->arena, &program->debug_values,
                 (struct debug_value){DEBUG_UNION, .left = instr->debug, .right = debug});
        debug = program->debug_values.count - 1;
    }
    instr->debug = debug;
}

void ir_add_debug_value(struct function *fn, value_id value, enum debug_kind kind,
                        uint32_t location)
{
    struct program *program = fn->program;

    if (!program->settings->report || ir_is_constant(value))
        return;
    VEC_PUSH(program->arena, &program->debug_values,
             (struct debug_value){kind, .location = location});
    attach_debug_value(fn, value, program->debug_values.count - 1);
}

void ir_replace(struct function *fn, value_id old, value_id replacement)
{
    struct instr *instr = ir_instr(fn, old);

    replacement = ir_resolve(fn, replacement);
    if (replacement == old)
        ir_fail(fn, "replace", "v%u is replaced by itself", old);
    instr->forward = replacement;
    instr->block = NO_ID;
    if (instr->debug != NO_ID && !ir_is_constant(replacement))
        attach_debug_value(fn, replacement, instr->debug);
}

void ir_delete(struct function *fn, value_id value)
{
    ir_instr(fn, value)->block = NO_ID;
}

void ir_fail(const struct function *fn, const char *stage, const char *format, ...)
{
    const struct unit *unit = fn->program->unit;
    char text[TRAP_MESSAGE_SIZE];

    FORMAT_MESSAGE(text, format);
    trap_raise(fn->program->arena->trap, FAULT_INTERNAL, "%s, %s code: %s: function f%u: %s",
               unit->contract, unit_kind(unit), stage, fn->id, text);
}
