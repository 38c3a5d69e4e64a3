#include "read/text/scope.h"

#include "evm/keccak.h"

enum {
    TAG_DIGITS = 9,
    FIRST_NAMED_TAG = 1000000000 /* above every tag of TAG_DIGITS */
};

struct symbol symbol_of(struct blob text, struct text_position position, struct names *names,
                        struct arena *arena)
{
    struct blob digits = text;
    word number;

    if (blob_skip(&digits, "tag_") && digits.size <= TAG_DIGITS &&
        word_parse(blob_chars(digits), digits.size, 10, &number) &&
        (*digits.bytes != '0' || digits.size == 1))
        return (struct symbol){text, position, number.limb[0]};
    return (struct symbol){text, position,
                           (uint64_t)FIRST_NAMED_TAG + names_intern(names, text, arena)};
}

static const struct definition *find(const struct scope *scope, struct symbol name)
{
    const uint32_t index = table_get(&scope->definition_by_tag, name.tag);

    return index == NO_ID ? NULL : &scope->definitions.at[index];
}

static void define(struct scope *scope, struct symbol name, struct definition definition)
{
    const struct definition *earlier = find(scope, name);
    struct arena *scratch = scope->lexer->scratch;

    if (earlier != NULL)
        lexer_fail(scope->lexer, name.position, "'%.*s' is defined twice; first on line %u",
                   SHOWN(name.text), earlier->line);
    definition.line = name.position.line;
    table_add(scratch, &scope->definition_by_tag, name.tag, scope->definitions.count);
    VEC_PUSH(scratch, &scope->definitions, definition);
}

struct scope *scope_begin(const struct lexer *lexer, const char *contract)
{
    struct scope *scope = ARENA_NEW(lexer->scratch, struct scope, 1);

    scope->lexer = lexer;
    scope->builder = builder_begin(lexer->input, contract, lexer->scratch);
    return scope;
}

struct scope *scope_begin_sub(struct scope *parent, struct symbol name)
{
    struct scope *scope = ARENA_NEW(parent->lexer->scratch, struct scope, 1);

    scope->lexer = parent->lexer;
    scope->parent = parent;
    scope->start = name.position;
    scope->number = parent->sub_count++;
    scope->builder = builder_begin_sub(parent->builder, scope->number);
    define(parent, name, (struct definition){.kind = DEFINES_SUB, .sub = scope});
    return scope;
}

uint32_t scope_define_label(struct scope *scope, struct symbol name)
{
    struct arena *arena = scope->lexer->input->arena;
    const uint32_t label = builder_label(scope->builder, name.tag);

    define(scope, name, (struct definition){.kind = DEFINES_LABEL});
    if (name.tag >= FIRST_NAMED_TAG)
        VEC_PUSH(arena, &scope->builder->assembly.hints,
                 (struct function_hint){
                     .label = label,
                     .name = arena_string(arena, blob_chars(name.text), name.text.size)});
    return label;
}

void scope_define_data(struct scope *scope, struct symbol name, struct blob data)
{
    const word key = keccak256(data.bytes, data.size);

    define(scope, name, (struct definition){.kind = DEFINES_DATA, .size = data.size, .key = key});
    if (!builder_has_blob(scope->builder, key))
        builder_define_blob(scope->builder, key, data);
}

void scope_use(struct scope *scope, struct symbol name, const struct symbol *label)
{
    VEC_PUSH(scope->lexer->scratch, &scope->uses,
             (struct use){scope->builder->assembly.items.count, name, label});
}

void scope_drop_last_item(struct scope *scope)
{
    scope->builder->assembly.items.count--;
    scope->builder->positions.count--;
}

static void check_label(const struct scope *scope, struct symbol name)
{
    const struct definition *definition = find(scope, name);

    if (definition == NULL)
        lexer_fail(scope->lexer, name.position,
                   "'%.*s' is neither an instruction nor a label of its assembly",
                   SHOWN(name.text));
    if (definition->kind != DEFINES_LABEL)
        lexer_fail(scope->lexer, name.position,
                   "'%.*s' is not a label; give it to dataOffset() or dataSize()",
                   SHOWN(name.text));
}

static void complete_sub_label(struct scope *scope, const struct use *use, struct item *item)
{
    const struct definition *definition = find(scope, use->name);

    if (definition == NULL || definition->kind != DEFINES_SUB)
        lexer_fail(scope->lexer, use->name.position, "this assembly has no sub-assembly '%.*s'",
                   SHOWN(use->name.text));
    check_label(definition->sub, *use->label);
    item->arg = builder_sub_label(scope->builder, definition->sub->number, use->label->tag);
}

/* The item stands as the offset or size of a sub-assembly, until the name turns out to be data. */
static void complete_offset_or_size(struct scope *scope, struct symbol name, struct item *item)
{
    const struct definition *definition = find(scope, name);

    if (definition == NULL || definition->kind == DEFINES_LABEL)
        lexer_fail(scope->lexer, name.position, "this assembly has no sub-assembly or data '%.*s'",
                   SHOWN(name.text));
    if (definition->kind == DEFINES_SUB) {
        item->arg = definition->sub->number;
    } else if (item->op == ITEM_PUSH_SUB_SIZE) {
        item->op = ITEM_PUSH;
        item->arg = builder_word(scope->builder, word_of(definition->size));
    } else {
        item->op = ITEM_PUSH_DATA;
        item->arg = builder_blob(scope->builder, definition->key);
    }
}

struct unit *scope_finish(struct scope *scope)
{
    VEC_EACH (use, &scope->uses) {
        struct item *item = &scope->builder->assembly.items.at[use->item];

        if (item->op == ITEM_PUSH_LABEL || item->op == ITEM_PUSH_TABLE)
            check_label(scope, use->name);
        else if (item->op == ITEM_PUSH_SUB_LABEL)
            complete_sub_label(scope, use, item);
        else
            complete_offset_or_size(scope, use->name, item);
    }
    struct unit *unit = builder_finish(scope->builder);
    if (scope->parent != NULL)
        builder_define_sub(scope->parent->builder,
                           (struct draft_sub){.number = scope->number, .unit = unit});
    return unit;
}
