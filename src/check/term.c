#include "check/term.h"

#include "evm/fold.h"

static term_id intern(struct terms *terms, enum op op, word parts)
{
    const uint64_t key = hash_bytes(op, &parts, sizeof parts);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&terms->index, key, &cursor)) != NO_ID;)
        if (terms->entries.at[id].op == op && word_equal(terms->entries.at[id].parts, parts))
            return id | TERM_ENTRY_BIT;
    table_add(terms->arena, &terms->index, key, terms->entries.count);
    VEC_PUSH(terms->arena, &terms->entries, (struct term){op, parts});
    return (terms->entries.count - 1) | TERM_ENTRY_BIT;
}

void terms_start(struct terms *terms, const struct program *program, const struct code *code,
                 struct arena *arena)
{
    const struct assembly *assembly = &code->assembly;

    *terms = (struct terms){
        .arena = arena,
        .program = program,
        .code = code,
        .of_constant = arena_filled(arena, program->constants.count, NO_ID),
        .of_word = arena_filled(arena, assembly->words.count, NO_ID),
    };
    VEC_RESERVE(arena, &terms->entries, (size_t)assembly->label_count + program->constants.count);
    for (uint32_t label = 0; label < assembly->label_count; label++)
        VEC_PUSH(arena, &terms->entries, (struct term){ITEM_PUSH_LABEL, word_of(label)});
}

static term_id intern_constant(struct terms *terms, const struct constant *constant)
{
    const struct code *code = terms->code;

    switch (constant->kind) {
    case CONSTANT_NUMBER:
        return intern(terms, ITEM_PUSH, constant->number);
    case CONSTANT_HEAP_SHIFT:
        return intern(terms, ITEM_PUSH, word_add(constant->number, word_of(code->heap_shift)));
    case CONSTANT_RELOCATION:
        return intern(terms, ITEM_PUSH, word_add(constant->number, word_of(code->relocation_size)));
    case CONSTANT_SUB_OFFSET:
        return intern(terms, ITEM_PUSH_SUB_OFFSET, word_of(constant->index));
    case CONSTANT_SUB_SIZE:
        return intern(terms, ITEM_PUSH_SUB_SIZE, word_of(constant->index));
    case CONSTANT_DATA_OFFSET:
        return intern(terms, ITEM_PUSH_DATA, word_of(constant->index));
    case CONSTANT_LIBRARY:
        return intern(terms, ITEM_PUSH_LIBRARY, word_of(constant->index));
    case CONSTANT_IMMUTABLE:
        return intern(terms, ITEM_PUSH_IMMUTABLE, word_of(constant->index));
    default:
        return intern(terms, ITEM_PUSH_PROGRAM_SIZE, word_of(0));
    }
}

term_id term_of_constant(struct terms *terms, value_id constant)
{
    term_id *known = &terms->of_constant[constant & ~CONSTANT_BIT];

    if (*known == NO_ID)
        *known = intern_constant(terms, ir_constant_of(terms->program, constant));
    return *known;
}

term_id term_of_push(struct terms *terms, const struct item *item)
{
    if (item->op == ITEM_PUSH_LABEL)
        return item->arg | TERM_ENTRY_BIT;
    if (item->op != ITEM_PUSH)
        return intern(terms, item->op, word_of(item->op == ITEM_PUSH_PROGRAM_SIZE ? 0 : item->arg));
    if (terms->of_word[item->arg] == NO_ID)
        terms->of_word[item->arg] =
            intern(terms, ITEM_PUSH, terms->code->assembly.words.at[item->arg]);
    return terms->of_word[item->arg];
}

term_id term_of_operation(struct terms *terms, enum op op, const term_id *args)
{
    word numbers[TERM_MAX_ARGS] = {0};
    word parts = word_of(0);
    word folded;
    bool foldable = true;

    for (uint32_t i = 0; i < op_table[op].inputs; i++) {
        const word *number = term_parts(terms, args[i], ITEM_PUSH);

        parts.limb[i] = args[i];
        foldable &= number != NULL;
        if (number != NULL)
            numbers[i] = *number;
    }
    if (foldable && fold_op(op, numbers, &folded))
        return intern(terms, ITEM_PUSH, folded);
    if (op_commuted(op) != OP_COUNT && parts.limb[0] > parts.limb[1])
        return intern(terms, op_commuted(op),
                      (word){{parts.limb[1], parts.limb[0], parts.limb[2], 0}});
    return intern(terms, op, parts);
}

const char *term_describe(const struct terms *terms, term_id term)
{
    char digits[WORD_HEX_SIZE];

    if (term == TERM_UNKNOWN)
        return "an unknown word";
    if (term == TERM_CLOBBERED)
        return "a word that a call overwrote";
    if (!term_is_entry(term))
        return arena_printf(terms->arena, "v%u", term);
    const struct term *entry = &terms->entries.at[term & ~TERM_ENTRY_BIT];
    if (entry->op == ITEM_PUSH)
        return arena_printf(terms->arena, "0x%s", word_to_hex(entry->parts, digits));
    if (entry->op > UINT8_MAX)
        return arena_printf(terms->arena, "%s %u", op_table[entry->op].name,
                            (unsigned)entry->parts.limb[0]);
    return arena_printf(terms->arena, "a result of %s (term %u)", op_table[entry->op].name,
                        term & ~TERM_ENTRY_BIT);
}
