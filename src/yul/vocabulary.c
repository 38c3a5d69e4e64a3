/* Keywords and builtins are entered first, so that one look-up tells all about a word. */
#include "yul/vocabulary.h"

static const struct {
    const char *text;
    struct yul_meaning meaning;
} fixed_words[] = {
    {"let", {.role = YUL_WORD_LET}},
    {"function", {.role = YUL_WORD_FUNCTION}},
    {"if", {.role = YUL_WORD_IF}},
    {"switch", {.role = YUL_WORD_SWITCH}},
    {"case", {.role = YUL_WORD_CASE}},
    {"default", {.role = YUL_WORD_DEFAULT}},
    {"for", {.role = YUL_WORD_FOR}},
    {"break", {.role = YUL_WORD_BREAK}},
    {"continue", {.role = YUL_WORD_CONTINUE}},
    {"leave", {.role = YUL_WORD_LEAVE}},
    {"true", {.role = YUL_WORD_TRUE}},
    {"false", {.role = YUL_WORD_FALSE}},
    {"hex", {.role = YUL_WORD_HEX}},
    {"unsafeasm", {.role = YUL_WORD_UNSAFE_ASM}},
    {"datacopy", {YUL_WORD_BUILTIN, YUL_OPCODE, OP_CODECOPY, .arguments = 3}},
    {"datasize", {YUL_WORD_BUILTIN, YUL_DATA_SIZE, .arguments = 1, .literal = 1}},
    {"dataoffset", {YUL_WORD_BUILTIN, YUL_DATA_OFFSET, .arguments = 1, .literal = 1}},
    {"linkersymbol", {YUL_WORD_BUILTIN, YUL_LINKER_SYMBOL, .arguments = 1, .literal = 1}},
    {"loadimmutable", {YUL_WORD_BUILTIN, YUL_LOAD_IMMUTABLE, .arguments = 1, .literal = 1}},
    {"setimmutable", {YUL_WORD_BUILTIN, YUL_SET_IMMUTABLE, .arguments = 3, .literal = 2}},
    {"memoryguard", {YUL_WORD_BUILTIN, YUL_MEMORY_GUARD, .arguments = 1, .literal = 1}},
};

static void define(struct yul_vocabulary *vocabulary, struct blob text, struct yul_meaning meaning)
{
    (void)names_intern(&vocabulary->names, text, vocabulary->arena);
    VEC_PUSH(vocabulary->arena, &vocabulary->meanings, meaning);
}

static struct yul_meaning opcode_meaning(enum op op, enum yul_role role)
{
    return (struct yul_meaning){role, YUL_OPCODE, op, .arguments = op_table[op].inputs};
}

static enum yul_role opcode_role(enum op op, enum evm_version version)
{
    if ((op >= OP_PUSH0 && op <= OP_SWAP16) || op == OP_JUMP || op == OP_JUMPI ||
        op == OP_JUMPDEST || op == OP_PC)
        return YUL_WORD_RESERVED;
    if (op_has_depths(op))
        return YUL_WORD_FREE;
    return version >= yul_first_version(op) ? YUL_WORD_BUILTIN : YUL_WORD_LATER_OPCODE;
}

static struct blob lower_case(const char *name, struct arena *arena)
{
    const size_t size = strlen(name);
    uint8_t *lower = arena_copy(arena, name, size, 1);

    for (size_t i = 0; i < size; i++)
        if (lower[i] >= 'A' && lower[i] <= 'Z')
            lower[i] += 'a' - 'A';
    return (struct blob){lower, size};
}

struct yul_vocabulary yul_vocabulary_make(enum evm_version version, bool is_generated,
                                          struct arena *arena)
{
    struct yul_vocabulary vocabulary = {.arena = arena, .version = version};
    const bool has_difficulty = is_generated || version < yul_first_version(OP_PREVRANDAO);

    for (size_t i = 0; i < COUNT_OF(fixed_words); i++)
        define(&vocabulary, blob_of(fixed_words[i].text), fixed_words[i].meaning);
    define(&vocabulary, blob_of("difficulty"),
           opcode_meaning(OP_PREVRANDAO, has_difficulty ? YUL_WORD_BUILTIN : YUL_WORD_RESERVED));
    for (enum op op = 0; op <= UINT8_MAX; op++)
        if (op_table[op].name != NULL)
            define(&vocabulary, lower_case(op_table[op].name, arena),
                   opcode_meaning(op, opcode_role(op, version)));
    return vocabulary;
}

static bool starts_with_digit(struct blob text)
{
    return text.size > 0 && text.bytes[0] >= '0' && text.bytes[0] <= '9';
}

/* A number from 0 to 99, with no leading zero. */
static bool take_count(struct blob *text, uint8_t *count)
{
    if (!starts_with_digit(*text))
        return false;
    *count = text->bytes[0] - '0';
    *text = blob_from(*text, 1);
    if (*count > 0 && starts_with_digit(*text)) {
        *count = 10 * *count + text->bytes[0] - '0';
        *text = blob_from(*text, 1);
    }
    return true;
}

/* `text` is what follows "verbatim": a builtin has _<n>i_<m>o, and the rest are reserved. */
static struct yul_meaning verbatim_meaning(struct blob text)
{
    struct yul_meaning meaning = {YUL_WORD_BUILTIN, YUL_VERBATIM, .literal = 1};

    if (!blob_skip(&text, "_") || !take_count(&text, &meaning.arguments) ||
        !blob_skip(&text, "i_") || !take_count(&text, &meaning.outputs) || !blob_is(text, "o"))
        return (struct yul_meaning){.role = YUL_WORD_RESERVED};
    meaning.arguments++;
    return meaning;
}

static bool has_stray_dot(struct blob text)
{
    if (memchr(text.bytes, '.', text.size) == NULL)
        return false;
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] == '.' && (i + 1 == text.size || text.bytes[i + 1] == '.'))
            return true;
    return false;
}

static struct yul_meaning meaning_of_new_word(struct blob text)
{
    if (text.bytes[0] == 'v' && blob_skip(&text, "verbatim"))
        return verbatim_meaning(text);
    return (struct yul_meaning){.role = has_stray_dot(text) ? YUL_WORD_STRAY_DOT : YUL_WORD_FREE};
}

uint32_t yul_vocabulary_enter(struct yul_vocabulary *vocabulary, struct blob text)
{
    const uint32_t id = names_intern(&vocabulary->names, text, vocabulary->arena);

    if (id == vocabulary->meanings.count)
        VEC_PUSH(vocabulary->arena, &vocabulary->meanings, meaning_of_new_word(text));
    return id;
}
