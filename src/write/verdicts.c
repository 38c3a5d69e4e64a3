#include "write/verdicts.h"

#include <errno.h>
#include <unistd.h>

#include "io/file.h"
#include "map/sources.h"
#include "support/scratch.h"
#include "write/spill_map.h"

struct statement {
    struct compilation *compilation;
    struct verdicts verdicts;
    struct arena scratch;
    struct map_request request;
    struct sources sources; /* started at the first gap */
};

/* By its line where the source is at hand, and else by its bytes. */
static const char *describe_place(struct statement *statement, const struct unit *unit,
                                  struct source_range range)
{
    struct arena *arena = &statement->scratch;
    struct map_place place = place_of_range(range);

    if (place.source == NO_ID)
        return "";
    if (statement->sources.arena == NULL) {
        statement->request =
            gather_map_request(statement->compilation, &statement->compilation->chosen, arena);
        start_sources(&statement->sources, &statement->request, arena);
    }
    struct source *source = source_at(&statement->sources, unit, place.source);
    place = locate(&statement->sources, source, place, true);
    if (source->lines.count > 0 && place.end <= source->facts.text.size)
        return arena_printf(arena, " at %s:%u", source->name, place.line);
    return arena_printf(arena, " at bytes %u to %u of %s", place.begin, place.end, source->name);
}

static void append_gap(struct statement *statement, const struct unit *unit, const struct gap *gap,
                       byte_vec *text)
{
    struct arena *arena = &statement->scratch;

    text_printf(arena, text, "\n  %s", gap->step);
    if (gap->function != NULL)
        text_printf(arena, text, ", in %s", gap->function);
    text_printf(arena, text, "%s: %s", describe_place(statement, unit, gap->range), gap->reason);
    if (gap->count > 1)
        text_printf(arena, text, " (and %u more)", gap->count - 1);
}

static void append_premises(struct arena *arena, unsigned premises, byte_vec *text)
{
    const char *separator = ", assuming ";

    for (unsigned i = 0; i < PREMISE_KINDS; i++)
        if ((premises >> i & 1) != 0) {
            text_printf(arena, text, "%s%s", separator, premise_names[i]);
            separator = ", ";
        }
}

static const char *save_evidence(const struct proof *proof, struct arena *arena)
{
    const char *folder = getenv("TMPDIR");
    char *path = arena_printf(arena, "%s/evmspill-refuted-XXXXXX",
                              folder != NULL && *folder != '\0' ? folder : "/tmp");
    const int descriptor = mkstemp(path);

    if (descriptor < 0)
        return arena_printf(arena, "The step cannot be saved in %s: %s", path, strerror(errno));
    (void)close(descriptor);
    write_files(&(struct output_file){path, blob_of_vec(&proof->evidence)}, 1, arena);
    return arena_printf(arena, "The step is saved as IR text in %s", path);
}

static void state_verdict(struct statement *statement, const struct compiled *unit)
{
    struct compilation *compilation = statement->compilation;
    struct arena *arena = &statement->scratch;
    const struct proof *proof = &unit->proof;
    const char *name = unit->input->contract;
    byte_vec text = {0};

    text_printf(arena, &text, "%s: the %s code is %s", name, unit_kind(unit->input),
                verdict_names[proof->verdict]);
    if (proof->verdict == VERDICT_PROVED) {
        append_premises(arena, proof->premises, &text);
        VEC_PUSH(compilation->arena, &statement->verdicts.proved,
                 blob_chars(blob_copy(compilation->arena, blob_of_vec(&text))));
    } else if (proof->verdict == VERDICT_UNPROVED) {
        VEC_EACH (gap, &proof->gaps)
            append_gap(statement, unit->input, gap, &text);
        if (proof->disable != NULL)
            text_printf(arena, &text, "\n  With --disable=%s it is proved.", proof->disable);
        add_warning(compilation,
                    (struct warning){input_find_contract(compilation->input, name, strlen(name)),
                                     text_string(arena, &text), NULL});
        statement->verdicts.unproved++;
    } else {
        append_gap(statement, unit->input, &VEC_LAST(&proof->gaps), &text);
        if (proof->evidence.count > 0)
            text_printf(arena, &text, "\n%s", save_evidence(proof, arena));
        trap_raise(arena->trap, FAULT_INTERNAL, "%s", text_string(arena, &text));
    }
}

static void state_all(void *argument)
{
    struct statement *statement = argument;
    const struct compilation *compilation = statement->compilation;

    for (uint32_t i = 0; i < compilation->input->units.count; i++)
        if (compilation->units[i].input != NULL)
            state_verdict(statement, &compilation->units[i]);
}

struct verdicts state_verdicts(struct compilation *compilation)
{
    struct statement statement = {compilation, .scratch = {.trap = compilation->arena->trap}};

    if (compilation->settings.prove)
        run_with_scratch(&statement.scratch, state_all, &statement);
    return statement.verdicts;
}
