#include "read/builder.h"

#include <inttypes.h>
#include <stdlib.h>

#include "support/text.h"

/* Moves a vector from the scratch arena to the input's, with no room to spare. */
#define KEEP(arena, vec)                                                                           \
    ((vec)->at = arena_copy((arena), (vec)->at, (vec)->count, sizeof(__typeof__(*(vec)->at))),     \
     (vec)->capacity = (vec)->count)

struct builder *builder_begin(struct input *input, const char *contract, struct arena *scratch)
{
    struct builder *builder = ARENA_NEW(scratch, struct builder, 1);

    builder->input = input;
    builder->scratch = scratch;
    builder->assembly.unit = &builder->unit;
    builder->unit.path = input->path;
    builder->unit.contract = contract;
    return builder;
}

struct builder *builder_begin_sub(const struct builder *parent, uint32_t number)
{
    const bool is_runtime = number == 0 && !parent->unit.is_runtime;
    const char *contract = parent->unit.contract;

    if (parent->depth >= INPUT_MAX_NESTING)
        builder_fail(parent, "assemblies nest deeper than the limit of %d", INPUT_MAX_NESTING);
    if (!is_runtime)
        contract = arena_printf(parent->input->arena, "%s.sub_%" PRIu32, contract, number);
    struct builder *builder = builder_begin(parent->input, contract, parent->scratch);
    builder->unit.is_runtime = is_runtime;
    builder->depth = parent->depth + 1;
    return builder;
}

void builder_fail(const struct builder *builder, const char *format, ...)
{
    const struct unit *unit = &builder->unit;
    char text[TRAP_MESSAGE_SIZE];

    FORMAT_MESSAGE(text, format);
    trap_raise(builder->scratch->trap, FAULT_INPUT, "%s: %s, %s code: %s", unit->path,
               unit->contract, unit_kind(unit), text);
}

void builder_add(struct builder *builder, struct item item, const struct text_position *position)
{
    if (builder->assembly.items.count >= INPUT_MAX_UNIT_ITEMS)
        builder_fail(builder, "more items than the limit of %d", INPUT_MAX_UNIT_ITEMS);
    VEC_PUSH(builder->scratch, &builder->assembly.items, item);
    if (position != NULL)
        VEC_PUSH(builder->scratch, &builder->positions, *position);
}

uint32_t builder_label(struct builder *builder, uint64_t tag)
{
    uint32_t label = table_get(&builder->label_by_tag, tag);

    if (label == NO_ID) {
        label = builder->tags.count;
        table_add(builder->scratch, &builder->label_by_tag, tag, label);
        VEC_PUSH(builder->scratch, &builder->tags, tag);
    }
    return label;
}

static uint64_t hash_word(word value)
{
    return hash_bytes(0, &value, sizeof value);
}

static uint32_t find_word(const struct table *table, const word *words, word value)
{
    const uint64_t hash = hash_word(value);
    uint32_t cursor = 0;
    uint32_t id = NO_ID;

    do
        id = table_probe(table, hash, &cursor);
    while (id != NO_ID && !word_equal(words[id], value));
    return id;
}

uint32_t builder_word(struct builder *builder, word value)
{
    struct assembly *assembly = &builder->assembly;
    const uint32_t id = find_word(&builder->word_by_value, assembly->words.at, value);

    if (id != NO_ID)
        return id;
    table_add(builder->scratch, &builder->word_by_value, hash_word(value), assembly->words.count);
    VEC_PUSH(builder->scratch, &assembly->words, value);
    return assembly->words.count - 1;
}

uint32_t builder_name(struct builder *builder, const char *text, size_t length)
{
    string_vec *names = &builder->unit.names;
    struct blob name = {(const uint8_t *)text, length > 0 ? strnlen(text, length) : 0};
    const uint32_t id = names_find(&builder->names, name);

    if (name.size < length)
        builder_fail(builder, "the name that starts \"%s\" has a NUL character in it", text);
    if (id != NO_ID)
        return id;
    name = blob_copy(builder->input->arena, name);
    VEC_PUSH(builder->scratch, names, blob_chars(name));
    return names_intern(&builder->names, name, builder->scratch);
}

uint32_t builder_sub_label(struct builder *builder, uint32_t sub_number, uint64_t tag)
{
    const uint64_t hash = hash_mix(hash_mix(0, sub_number), tag);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&builder->sub_label_by_tag, hash, &cursor)) != NO_ID;)
        if (builder->sub_labels.at[id].sub == sub_number && builder->sub_labels.at[id].tag == tag)
            return id;
    table_add(builder->scratch, &builder->sub_label_by_tag, hash, builder->sub_labels.count);
    VEC_PUSH(builder->scratch, &builder->sub_labels, (struct draft_sub_label){sub_number, tag});
    return builder->sub_labels.count - 1;
}

/* A blob has no bytes until it is defined. */
uint32_t builder_blob(struct builder *builder, word key)
{
    const uint32_t id = find_word(&builder->blob_by_key, builder->blob_keys.at, key);

    if (id != NO_ID)
        return id;
    table_add(builder->scratch, &builder->blob_by_key, hash_word(key), builder->blobs.count);
    VEC_PUSH(builder->scratch, &builder->blob_keys, key);
    VEC_PUSH(builder->scratch, &builder->blobs, (struct blob){NULL, 0});
    return builder->blobs.count - 1;
}

bool builder_has_blob(const struct builder *builder, word key)
{
    const uint32_t id = find_word(&builder->blob_by_key, builder->blob_keys.at, key);

    return id != NO_ID && builder->blobs.at[id].bytes != NULL;
}

void builder_define_blob(struct builder *builder, word key, struct blob bytes)
{
    char digits[WORD_HEX_SIZE];

    if (builder_has_blob(builder, key))
        builder_fail(builder, "the data %s is defined twice", word_to_hex(key, digits));
    const uint32_t id = builder_blob(builder, key);
    builder->blobs.at[id] = bytes.size > 0 ? bytes : blob_of("");
}

uint32_t builder_verbatim(struct builder *builder, struct blob bytes)
{
    VEC_PUSH(builder->scratch, &builder->assembly.verbatims, bytes);
    return builder->assembly.verbatims.count - 1;
}

void builder_define_sub(struct builder *builder, struct draft_sub sub)
{
    VEC_PUSH(builder->scratch, &builder->subs, sub);
}

struct unit *builder_only_nested(const struct builder *builder)
{
    struct unit *nested = NULL;
    size_t count = 0;

    VEC_EACH (sub, &builder->subs) {
        if (sub->unit == NULL)
            return NULL;
        const draft_sub_vec *below = &((const struct draft *)sub->unit)->subs;
        if (below->count > 0)
            nested = below->at[0].unit;
        count += below->count;
    }
    return count == 1 && nested != NULL && ((const struct draft *)nested)->subs.count == 0 ? nested
                                                                                           : NULL;
}

static int compare_subs(const void *left, const void *right)
{
    const uint32_t a = ((const struct draft_sub *)left)->number;
    const uint32_t b = ((const struct draft_sub *)right)->number;

    return ORDER_OF(a, b);
}

static void sort_subs(struct builder *builder)
{
    VEC_SORT(&builder->subs, compare_subs);
    for (uint32_t i = 1; i < builder->subs.count; i++)
        if (builder->subs.at[i].number == builder->subs.at[i - 1].number)
            builder_fail(builder, "sub-assembly %" PRIu32 " is defined twice",
                         builder->subs.at[i].number);
}

static uint32_t sub_index(const struct builder *builder, uint32_t item, uint32_t number)
{
    const struct draft_sub wanted = {.number = number};
    const struct draft_sub *sub =
        builder->subs.count == 0
            ? NULL
            : bsearch(&wanted, builder->subs.at, builder->subs.count, sizeof wanted, compare_subs);

    if (sub == NULL)
        assembly_fail(&builder->assembly, item, builder->scratch->trap, FAULT_INPUT,
                      "sub-assembly %" PRIu32 " is not defined", number);
    return (uint32_t)(sub - builder->subs.at);
}

/* Blobs are numbered by first use, so that every shape of an input gives the same bytes. */
static uint32_t blob_index(struct builder *builder, uint32_t item, uint32_t *index_of)
{
    struct assembly *assembly = &builder->assembly;
    const uint32_t id = assembly->items.at[item].arg;
    char digits[WORD_HEX_SIZE];

    if (builder->blobs.at[id].bytes == NULL)
        assembly_fail(assembly, item, builder->scratch->trap, FAULT_INPUT,
                      "the data %s is not defined", word_to_hex(builder->blob_keys.at[id], digits));
    if (index_of[id] == NO_ID) {
        index_of[id] = builder->unit.blobs.count;
        VEC_PUSH(builder->scratch, &builder->unit.blobs, builder->blobs.at[id]);
    }
    return index_of[id];
}

static void resolve_data(struct builder *builder, struct draft *draft)
{
    uint32_t *blob_index_of = arena_filled(builder->scratch, builder->blobs.count, NO_ID);

    for (uint32_t i = 0; i < builder->assembly.items.count; i++) {
        struct item *item = &builder->assembly.items.at[i];

        if (item->op == ITEM_PUSH_SUB_OFFSET || item->op == ITEM_PUSH_SUB_SIZE)
            item->arg = sub_index(builder, i, item->arg);
        else if (item->op == ITEM_PUSH_DATA)
            item->arg = blob_index(builder, i, blob_index_of);
        else if (item->op == ITEM_PUSH_SUB_LABEL)
            draft->sub_labels.at[item->arg].sub =
                sub_index(builder, i, builder->sub_labels.at[item->arg].sub);
    }
}

static void check_labels(const struct builder *builder)
{
    const struct assembly *assembly = &builder->assembly;
    struct trap *trap = builder->scratch->trap;
    bool *defined = ARENA_NEW(builder->scratch, bool, builder->tags.count);

    for (uint32_t i = 0; i < assembly->items.count; i++) {
        const struct item *item = &assembly->items.at[i];

        if (item->op != ITEM_LABEL)
            continue;
        if (defined[item->arg])
            assembly_fail(assembly, i, trap, FAULT_INPUT, "the label %" PRIu64 " is defined twice",
                          builder->tags.at[item->arg]);
        defined[item->arg] = true;
    }
    for (uint32_t i = 0; i < assembly->items.count; i++) {
        const struct item *item = &assembly->items.at[i];

        if (item->op == ITEM_PUSH_LABEL && !defined[item->arg])
            assembly_fail(assembly, i, trap, FAULT_INPUT, "the label %" PRIu64 " is not defined",
                          builder->tags.at[item->arg]);
    }
}

struct unit *builder_finish(struct builder *builder)
{
    struct arena *arena = builder->input->arena;
    struct draft *draft = ARENA_NEW(arena, struct draft, 1);
    struct assembly *assembly = &builder->assembly;

    if (builder->positions.count > 0) {
        KEEP(arena, &builder->positions);
        assembly->positions = builder->positions.at;
    }
    check_labels(builder);
    sort_subs(builder);
    draft->subs = builder->subs;
    draft->sub_labels = builder->sub_labels;
    KEEP(arena, &draft->subs);
    KEEP(arena, &draft->sub_labels);
    resolve_data(builder, draft);
    KEEP(arena, &builder->tags);
    assembly->label_count = builder->tags.count;
    assembly->label_tags = builder->tags.at;
    KEEP(arena, &assembly->items);
    KEEP(arena, &assembly->words);
    KEEP(arena, &builder->unit.names);
    KEEP(arena, &builder->unit.blobs);
    KEEP(arena, &assembly->verbatims);
    draft->assembly = *assembly;
    draft->assembly.unit = &draft->unit;
    draft->unit = builder->unit;
    draft->unit.assembly = &draft->assembly;
    draft->unit.length = assembly->items.count;
    draft->unit.range = assembly->items.count > 0 ? assembly->items.at[0].range : NO_RANGE;
    return &draft->unit;
}
