#include "lifted.h"

#include "ir/dump.h"
#include "ir/verify.h"
#include "lift/lift.h"
#include "read/read.h"
#include "support/text.h"

/* Of the notes after an instruction, only the location of a mark matters to these tests. */
static void append_without_notes(struct arena *arena, byte_vec *out, struct blob text)
{
    while (text.size > 0) {
        const struct blob line = blob_take_line(&text);
        bool in_note = false;

        for (size_t i = 0; i < line.size; i++) {
            const uint8_t next = i + 1 < line.size ? line.bytes[i + 1] : 0;

            if (strchr(" ,)", line.bytes[i]) != NULL)
                in_note =
                    (next == '@' || next == '!') && strncmp(blob_chars(line), "    mark", 8) != 0;
            if (!in_note)
                VEC_PUSH(arena, out, line.bytes[i]);
        }
        VEC_PUSH(arena, out, '\n');
    }
}

static void lift_and_dump(void *argument)
{
    struct lifted *lifted = argument;
    struct arena *arena = lifted->program.arena;
    byte_vec dump = {0};
    byte_vec bare = {0};

    lift(&lifted->program, NULL);
    ir_verify(&lifted->program, "lift");
    VEC_EACH (fn, &lifted->program.functions) {
        text_append(arena, &dump, blob_of(dump.count > 0 ? "\n" : ""));
        ir_dump_function(*fn, arena, &dump);
    }
    append_without_notes(arena, &bare, blob_of_vec(&dump));
    lifted->text = text_string(arena, &bare);
}

void lift_listing(struct lifted *lifted, struct arena *arena)
{
    lifted->scratch = (struct arena){.trap = arena->trap};
    lifted->program = (struct program){
        .arena = arena,
        .scratch = &lifted->scratch,
        .unit = read_input("t.asm", blob_of(lifted->listing), arena)->contracts.at[0].unit,
        .settings = &lifted->settings,
    };
    if (!trap_run(arena->trap, lift_and_dump, lifted)) {
        lifted->fault = arena->trap->fault;
        lifted->text = arena_printf(arena, "%s", arena->trap->message);
    }
    arena_free(&lifted->scratch);
}
