#include "lifted.h"

#include "io/text.h"
#include "ir/dump.h"
#include "ir/verify.h"
#include "lift/lift.h"
#include "read/read.h"

static void lift_and_dump(void *argument)
{
    struct lifted *lifted = argument;
    struct arena *arena = lifted->program.arena;
    byte_vec dump = {0};

    lift(&lifted->program, NULL);
    ir_verify(&lifted->program, "lift");
    ir_dump(&lifted->program, arena, &dump);
    lifted->text = arena_string(arena, (const char *)dump.at, dump.count);
}

void lift_listing(struct lifted *lifted, struct arena *arena)
{
    lifted->scratch = (struct arena){.trap = arena->trap};
    lifted->program = (struct program){
        .arena = arena,
        .scratch = &lifted->scratch,
        .input = read_input("t.asm", blob_of(lifted->listing), arena)->contracts.at[0].assembly,
        .settings = &lifted->settings,
    };
    if (!trap_run(arena->trap, lift_and_dump, lifted)) {
        lifted->fault = arena->trap->fault;
        lifted->text = arena_printf(arena, "%s", arena->trap->message);
    }
    arena_free(&lifted->scratch);
}
