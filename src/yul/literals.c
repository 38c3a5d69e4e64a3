#include "yul/literals.h"

#define FAIL(lexer, ...)                                                                           \
    yul_fail((lexer)->source, (lexer)->token.offset, (lexer)->arena, __VA_ARGS__)

uint32_t yul_enter_word(struct yul_literals *literals, word value)
{
    struct yul_tree *tree = literals->tree;
    const uint64_t hash = hash_bytes(0, &value, sizeof value);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&literals->words_by_hash, hash, &cursor)) != NO_ID;)
        if (word_equal(tree->words.at[id], value))
            return id;
    table_add(literals->lexer->arena, &literals->words_by_hash, hash, tree->words.count);
    VEC_PUSH(literals->arena, &tree->words, value);
    return tree->words.count - 1;
}

static bool are_digits(struct blob text, unsigned base)
{
    word digit;

    for (size_t i = 0; i < text.size; i++)
        if (!word_parse(blob_chars(text) + i, 1, base, &digit))
            return false;
    return text.size > 0;
}

static word number_value(const struct yul_lexer *lexer)
{
    struct blob digits = lexer->token.text;
    const unsigned base = blob_skip(&digits, "0x") ? 16 : 10;
    word value;

    if (!word_parse(blob_chars(digits), digits.size, base, &value)) {
        if (are_digits(digits, base))
            FAIL(lexer, "this number does not fit in 256 bits");
        FAIL(lexer, "'%.*s' is no number: write decimal digits, or 0x and hex digits",
             SHOWN(lexer->token.text));
    }
    if (base == 10 && digits.size > 1 && digits.bytes[0] == '0')
        FAIL(lexer, "a decimal number cannot start with 0");
    return value;
}

word yul_token_value(const struct yul_lexer *lexer)
{
    const byte_vec *string = &lexer->string;

    if (lexer->token.kind == YUL_TOKEN_NUMBER)
        return number_value(lexer);
    if (string->count > WORD_BYTES)
        FAIL(lexer, "this string has %u bytes, and a word holds %d", string->count, WORD_BYTES);
    return word_shl(word_from_bytes(string->at, string->count), WORD_BITS - 8 * string->count);
}

static uint32_t enter_string(struct yul_literals *literals, struct blob string)
{
    const uint32_t id = names_find(&literals->strings, string);

    if (id != NO_ID)
        return id;
    string = blob_copy(literals->arena, string);
    VEC_PUSH(literals->arena, &literals->tree->strings, string);
    return names_intern(&literals->strings, string, literals->lexer->arena);
}

static uint32_t enter_name(struct yul_literals *literals, struct blob name, enum yul_kind kind)
{
    const uint32_t id = enter_string(literals, name);

    if (name.size > 0 && memchr(name.bytes, '\0', name.size) != NULL)
        FAIL(literals->lexer, "the name of a library or an immutable cannot hold a zero byte");
    if (kind == YUL_SET_IMMUTABLE)
        VEC_PUSH(literals->arena, &literals->tree->set_immutables, id);
    if (kind == YUL_LOAD_IMMUTABLE)
        literals->loads_immutable = true;
    if (literals->loads_immutable && literals->tree->set_immutables.count > 0)
        FAIL(literals->lexer, "the code of one object cannot both set and load immutables");
    return id;
}

static uint32_t enter_path(const struct yul_literals *literals, struct blob name)
{
    struct yul_tree *tree = literals->tree;
    const struct yul_member *member = yul_find_member(tree->object, name);

    if (member == NULL &&
        (!blob_equal(name, tree->object->name) || memchr(name.bytes, '.', name.size) != NULL))
        FAIL(literals->lexer, "%s",
             names_find(&tree->object->member_names, name) != NO_ID
                 ? "code cannot refer to an object or data with a dot in its name"
                 : "this object has no object or data of that name");
    VEC_PUSH(literals->arena, &tree->paths, member);
    return tree->paths.count - 1;
}

static uint32_t enter_verbatim(const struct yul_literals *literals, struct blob bytes,
                               struct yul_meaning builtin)
{
    if (bytes.size == 0)
        FAIL(literals->lexer, "verbatim needs at least one byte of code");
    VEC_PUSH(literals->arena, &literals->tree->verbatims,
             (struct verbatim){blob_copy(literals->arena, bytes), builtin.arguments - 1,
                               builtin.outputs});
    return literals->tree->verbatims.count - 1;
}

uint32_t yul_enter_argument(struct yul_literals *literals, struct yul_meaning builtin)
{
    const struct yul_lexer *lexer = literals->lexer;
    const struct blob string = blob_of_vec(&lexer->string);

    if (builtin.kind == YUL_MEMORY_GUARD) {
        if (lexer->token.kind != YUL_TOKEN_NUMBER)
            yul_unexpected(lexer, "a number literal as this argument");
        literals->tree->has_memory_guard = true;
        return yul_enter_word(literals, number_value(lexer));
    }
    if (lexer->token.kind != YUL_TOKEN_STRING && lexer->token.kind != YUL_TOKEN_HEX_STRING)
        yul_unexpected(lexer, "a string literal as this argument");
    if (builtin.kind == YUL_DATA_SIZE || builtin.kind == YUL_DATA_OFFSET)
        return enter_path(literals, string);
    if (builtin.kind == YUL_VERBATIM)
        return enter_verbatim(literals, string, builtin);
    return enter_name(literals, string, builtin.kind);
}
