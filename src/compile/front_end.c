#include "compile/front_end.h"

#include "ir/clone.h"
#include "ir/verify.h"
#include "lift/lift.h"
#include "yul/build.h"

/* The readers of assembly find such an opcode earlier, and know its line. */
static void require_operations(const struct function *fn)
{
    const struct program *program = fn->program;
    const enum evm_version version = program->settings->evm_version;

    VEC_EACH (instr, &fn->instrs)
        if (op_table[instr->op].since > version)
            trap_raise(program->arena->trap, FAULT_INPUT,
                       "%s: %s: %s needs EVM version %s or later, not %s", program->unit->path,
                       program->unit->contract, op_table[instr->op].name,
                       evm_version_names[op_table[instr->op].since], evm_version_names[version]);
}

void build_program(struct program *program, struct compiled *unit,
                   const struct bytecode *const *subs, struct arena *results)
{
    const struct unit *input = unit->input;

    if (input->program != NULL) {
        ir_clone(program, input->program);
        VEC_EACH (fn, &program->functions)
            require_operations(*fn);
        return;
    }
    if (input->yul != NULL) {
        yul_build(program, subs);
    } else {
        if (!settings_enable(&unit->settings, "lift"))
            trap_raise(results->trap, FAULT_UNLIFTABLE, "--disable=lift was given");
        lift(program, subs);
        unit->bytecode.label_values = lifted_label_values(input->assembly, results);
    }
    if (unit->settings.verify)
        ir_verify(program, "lift");
    VEC_EACH (fn, &program->functions)
        ir_compact(*fn);
}
