/* link.c - joins the units that the readers made into one graph without repeats.
 *
 * Units are equal if their items, source ranges, data and subs are. The labels that parents push do
 * not count: a merged unit exports them all. So type(C).runtimeCode, whose parent pushes none, is
 * the very code that C deploys. The walk recurses, no deeper than INPUT_MAX_NESTING. */
#include <inttypes.h>

#include "read/builder.h"
#include "support/text.h"

struct linker {
    struct input *input;
    struct table unit_by_hash;
    const struct draft *path[INPUT_MAX_NESTING + 1]; /* the units being visited, outermost first */
};

static struct draft *draft_of(struct unit *unit)
{
    return (struct draft *)unit;
}

static bool has_sub_zero(const struct draft *draft)
{
    return draft->subs.count > 0 && draft->subs.at[0].number == 0;
}

static struct unit *sub_zero(const struct draft *draft)
{
    return has_sub_zero(draft) ? draft->unit.subs.at[0] : NULL;
}

static uint32_t find_label(struct input *input, struct draft *draft, uint64_t tag)
{
    struct table *labels = &draft->label_by_tag;

    for (uint32_t label = labels->count; label < draft->assembly.label_count; label++)
        table_add(input->arena, labels, draft->assembly.label_tags[label], label);
    return table_get(labels, tag);
}

void input_add_hint(struct input *input, struct unit *unit, uint64_t tag, const char *name)
{
    const uint32_t label = find_label(input, draft_of(unit), tag);

    if (label != NO_ID)
        VEC_PUSH(input->arena, &draft_of(unit)->assembly.hints,
                 (struct function_hint){label, name});
}

static _Noreturn void fail(const struct linker *linker, const struct draft *draft, const char *text)
{
    trap_raise(linker->input->arena->trap, FAULT_INPUT, "%s: %s: %s", linker->input->path,
               draft->unit.contract, text);
}

static struct draft *find_named(const struct input *input, struct blob name)
{
    const struct contract *contract = input_find_contract(input, blob_chars(name), name.size);

    return contract != NULL && contract->unit != NULL ? draft_of(contract->unit) : NULL;
}

static struct draft *resolve_sub(const struct linker *linker, const struct draft *parent,
                                 const struct draft_sub *sub)
{
    if (sub->unit != NULL)
        return draft_of(sub->unit);
    const struct blob name = blob_of(sub->name);
    const size_t suffix = strlen(".runtime");
    struct draft *found = find_named(linker->input, name);

    if (found == NULL && name.size > suffix &&
        blob_is(blob_from(name, name.size - suffix), ".runtime")) {
        const struct draft *owner =
            find_named(linker->input, (struct blob){name.bytes, name.size - suffix});

        if (owner != NULL && has_sub_zero(owner))
            found = draft_of(owner->subs.at[0].unit);
    }
    if (found == NULL)
        fail(linker, parent,
             arena_printf(linker->input->arena,
                          "embeds %s, whose assembly is not in the input; select "
                          "evm.legacyAssembly for every contract",
                          sub->name));
    return found;
}

static _Noreturn void fail_on_cycle(const struct linker *linker, const struct draft *draft,
                                    uint32_t depth)
{
    const char *cycle = draft->unit.contract;

    for (const struct draft *inner = draft; depth-- > 0; inner = linker->path[depth]) {
        const struct draft *outer = linker->path[depth];

        if (outer == draft || strcmp(outer->unit.contract, inner->unit.contract) != 0)
            cycle = arena_printf(linker->input->arena, "%s -> %s", outer->unit.contract, cycle);
        if (outer == draft)
            break;
    }
    fail(linker, draft,
         arena_printf(linker->input->arena, "contracts embed each other in a cycle: %s", cycle));
}

static void check_nesting(const struct linker *linker, const struct draft *draft, uint32_t depth)
{
    if (depth > INPUT_MAX_NESTING)
        fail(linker, draft,
             arena_printf(linker->input->arena, "assemblies nest deeper than the limit of %d",
                          INPUT_MAX_NESTING));
}

static void resolve_sub_labels(const struct linker *linker, struct draft *draft)
{
    struct assembly *code = &draft->assembly;
    struct arena *arena = linker->input->arena;

    for (uint32_t i = 0; i < draft->sub_labels.count; i++) {
        const struct draft_sub_label wanted = draft->sub_labels.at[i];
        struct draft *sub = draft_of(draft->unit.subs.at[wanted.sub]);
        const uint32_t label = find_label(linker->input, sub, wanted.tag);

        if (label == NO_ID) {
            uint32_t item = 0;

            while (code->items.at[item].op != ITEM_PUSH_SUB_LABEL || code->items.at[item].arg != i)
                item++;
            assembly_fail(code, item, arena->trap, FAULT_INPUT,
                          "the label %" PRIu64 " is not defined in sub-assembly %" PRIu32,
                          wanted.tag, draft->subs.at[wanted.sub].number);
        }
        if (sub->is_exported == NULL)
            sub->is_exported = ARENA_NEW(arena, bool, sub->assembly.label_count);
        sub->is_exported[label] = true;
        VEC_PUSH(arena, &code->sub_labels, (struct sub_label){wanted.sub, label});
    }
}

/* Embedding by name can double the size at each level. */
static void measure(const struct linker *linker, struct draft *draft)
{
    const struct unit *unit = &draft->unit;

    draft->expanded_size = 1 + draft->assembly.items.count + unit->auxdata.size;
    VEC_EACH (blob, &unit->blobs)
        draft->expanded_size += blob->size;
    VEC_EACH (blob, &draft->assembly.verbatims)
        draft->expanded_size += blob->size;
    VEC_EACH (sub, &unit->subs) {
        draft->expanded_size += draft_of(*sub)->expanded_size;
        draft->height = MAX_OF(draft->height, draft_of(*sub)->height + 1);
    }
    check_nesting(linker, draft, draft->height);
    if (draft->expanded_size > INPUT_MAX_EXPANDED_SIZE)
        fail(linker, draft,
             arena_printf(linker->input->arena,
                          "with what it embeds, it has more items and data bytes than the limit "
                          "of %d",
                          INPUT_MAX_EXPANDED_SIZE));
}

#define BYTES_OF(vec)                                                                              \
    ((struct blob){(const uint8_t *)(vec)->at, (vec)->count * sizeof(__typeof__(*(vec)->at))})

static uint64_t hash_blob(uint64_t hash, struct blob blob)
{
    return hash_bytes(hash, blob.bytes, blob.size);
}

static struct blob tags_of(const struct assembly *code)
{
    return (struct blob){(const uint8_t *)code->label_tags, code->label_count * sizeof(uint64_t)};
}

static uint64_t hash_unit(const struct unit *unit)
{
    const struct assembly *code = unit->assembly;
    uint64_t hash = hash_blob(0, BYTES_OF(&code->items));

    hash = hash_blob(hash, BYTES_OF(&code->words));
    hash = hash_blob(hash, BYTES_OF(&code->sub_labels));
    hash = hash_blob(hash, tags_of(code));
    VEC_EACH (sub, &unit->subs)
        hash = hash_mix(hash, (*sub)->index);
    VEC_EACH (table, &code->tables)
        hash = hash_blob(hash, BYTES_OF(&table->labels));
    VEC_EACH (name, &unit->names)
        hash = hash_blob(hash, blob_of(*name));
    VEC_EACH (blob, &unit->blobs)
        hash = hash_blob(hash, *blob);
    VEC_EACH (blob, &code->verbatims)
        hash = hash_blob(hash, *blob);
    return hash_blob(hash, unit->auxdata);
}

static bool strings_equal(const string_vec *a, const string_vec *b)
{
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count && a->at != b->at; i++)
        if (a->at[i] != b->at[i] &&
            (a->at[i] == NULL || b->at[i] == NULL || strcmp(a->at[i], b->at[i]) != 0))
            return false;
    return true;
}

static bool blobs_equal(const blob_vec *a, const blob_vec *b)
{
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!blob_equal(a->at[i], b->at[i]))
            return false;
    return true;
}

static bool tables_equal(const struct assembly *a, const struct assembly *b)
{
    if (a->tables.count != b->tables.count)
        return false;
    for (uint32_t i = 0; i < a->tables.count; i++)
        if (a->tables.at[i].unit != b->tables.at[i].unit ||
            !blob_equal(BYTES_OF(&a->tables.at[i].labels), BYTES_OF(&b->tables.at[i].labels)))
            return false;
    return true;
}

_Static_assert(sizeof(struct item) == 8 + sizeof(struct source_range), "items have no padding");

static bool drafts_equal(const struct draft *left, const struct draft *right)
{
    const struct assembly *a = &left->assembly;
    const struct assembly *b = &right->assembly;

    return blob_equal(BYTES_OF(&a->items), BYTES_OF(&b->items)) &&
           blob_equal(BYTES_OF(&a->words), BYTES_OF(&b->words)) &&
           blob_equal(BYTES_OF(&left->unit.subs), BYTES_OF(&right->unit.subs)) &&
           blob_equal(BYTES_OF(&a->sub_labels), BYTES_OF(&b->sub_labels)) &&
           blob_equal(tags_of(a), tags_of(b)) &&
           blob_equal(left->unit.auxdata, right->unit.auxdata) &&
           blobs_equal(&left->unit.blobs, &right->unit.blobs) &&
           blobs_equal(&a->verbatims, &b->verbatims) &&
           strings_equal(&left->unit.names, &right->unit.names) &&
           strings_equal(&left->unit.sources, &right->unit.sources) && tables_equal(a, b) &&
           has_sub_zero(left) == has_sub_zero(right);
}

static struct draft *find_twin(struct linker *linker, struct draft *draft)
{
    struct input *input = linker->input;
    const uint64_t hash = hash_unit(&draft->unit);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&linker->unit_by_hash, hash, &cursor)) != NO_ID;)
        if (drafts_equal(draft_of(input->units.at[id]), draft))
            return draft_of(input->units.at[id]);
    draft->unit.index = input->units.count;
    table_add(input->arena, &linker->unit_by_hash, hash, draft->unit.index);
    VEC_PUSH(input->arena, &input->units, &draft->unit);
    return draft;
}

static struct draft *visit(struct linker *linker, struct draft *draft, uint32_t depth)
{
    struct unit *unit = &draft->unit;

    if (draft->twin != NULL)
        return draft->twin;
    if (draft->visiting)
        fail_on_cycle(linker, draft, depth);
    check_nesting(linker, draft, depth);
    draft->visiting = true;
    linker->path[depth] = draft;
    if (unit->sources.count == 0)
        unit->sources = linker->input->sources;
    VEC_EACH (sub, &draft->subs) {
        struct draft *inner = resolve_sub(linker, draft, sub);

        if (sub->unit != NULL && inner->unit.sources.count == 0)
            inner->unit.sources = unit->sources;
        VEC_PUSH(linker->input->arena, &unit->subs, &visit(linker, inner, depth + 1)->unit);
    }
    measure(linker, draft);
    resolve_sub_labels(linker, draft);
    draft->twin = find_twin(linker, draft);
    return draft->twin;
}

static void name_unit(struct unit *unit, const char *contract, bool is_runtime)
{
    if (unit == NULL || draft_of(unit)->named)
        return;
    draft_of(unit)->named = true;
    unit->contract = contract;
    unit->is_runtime = is_runtime;
    unit->runtime = is_runtime ? NULL : sub_zero(draft_of(unit));
    name_unit(unit->runtime, contract, true);
}

/* Only runtime code has auxdata, and creation code always has something to deploy. */
static void name_embedded(struct unit *unit)
{
    name_unit(unit, unit->contract, unit->auxdata.size > 0 || sub_zero(draft_of(unit)) == NULL);
}

static void list_exported(struct unit *unit, struct arena *arena)
{
    const bool *is_exported = draft_of(unit)->is_exported;
    struct assembly *code = &draft_of(unit)->assembly;

    for (uint32_t label = 0; is_exported != NULL && label < code->label_count; label++)
        if (is_exported[label])
            VEC_PUSH(arena, &code->exported, label);
}

void input_link(struct input *input)
{
    struct linker linker = {.input = input};

    VEC_EACH (contract, &input->contracts)
        if (contract->unit != NULL)
            (void)visit(&linker, draft_of(contract->unit), 0);
    VEC_EACH (contract, &input->contracts) {
        if (contract->unit != NULL)
            contract->unit = &draft_of(contract->unit)->twin->unit;
        name_unit(contract->unit, contract->name, false);
    }
    for (uint32_t i = input->units.count; i-- > 0;) {
        name_embedded(input->units.at[i]);
        list_exported(input->units.at[i], input->arena);
    }
}
