#include "read/text/keywords.h"

enum {
    LONGEST_KEYWORD = 20
};

/* What op_table does not name as the listing does. The first spelling of each is the usual one. */
static const struct {
    const char *text;
    uint32_t meaning;
} spellings[] = {
    {"push", ITEM_PUSH},
    {"errorTag", ITEM_PUSH_ERROR_LABEL},
    {"labelTable", ITEM_PUSH_TABLE},
    {"dataOffset", ITEM_PUSH_SUB_OFFSET},
    {"dataSize", ITEM_PUSH_SUB_SIZE},
    {"bytecodeSize", ITEM_PUSH_PROGRAM_SIZE},
    {"linkerSymbol", ITEM_PUSH_LIBRARY},
    {"immutable", ITEM_PUSH_IMMUTABLE},
    {"deployTimeAddress", ITEM_PUSH_DEPLOY_ADDRESS},
    {"assignImmutable", ITEM_ASSIGN_IMMUTABLE},
    {"dupx", ITEM_DUPX},
    {"swapx", ITEM_SWAPX},
    {"memoryguard", ITEM_MEMORYGUARD},
    {"unsafeasm", ITEM_UNSAFEASM},
    {"assembly", KEYWORD_ASSEMBLY},
    {"data", KEYWORD_DATA},
    {"auxdata", KEYWORD_AUXDATA},
    {"compiled", KEYWORD_COMPILED},
    {"sha3", OP_KECCAK256},
    {"difficulty", OP_PREVRANDAO},
};

const char *keyword_of(uint32_t meaning)
{
    if (meaning < ITEM_LABEL)
        return op_table[meaning].name;
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].meaning == meaning)
            return spellings[i].text;
    return NULL;
}

/* Not tolower(), which follows the locale of the program that calls the library. */
static struct blob lower_case(struct blob text, uint8_t *buffer)
{
    for (size_t i = 0; i < text.size; i++)
        buffer[i] = (uint8_t)(text.bytes[i] >= 'A' && text.bytes[i] <= 'Z' ? text.bytes[i] | 0x20
                                                                           : text.bytes[i]);
    return (struct blob){buffer, text.size};
}

static void add(struct keywords *keywords, const char *text, uint32_t meaning, struct arena *arena)
{
    uint8_t *buffer = arena_reserve(arena, LONGEST_KEYWORD, 1);

    (void)names_intern(&keywords->spellings, lower_case(blob_of(text), buffer), arena);
    VEC_PUSH(arena, &keywords->meanings, meaning);
}

struct keywords keywords_make(struct arena *arena)
{
    struct keywords keywords = {0};

    for (uint32_t op = 0; op < ITEM_LABEL; op++)
        if (op_table[op].name != NULL)
            add(&keywords, op_table[op].name, op, arena);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        add(&keywords, spellings[i].text, spellings[i].meaning, arena);
    return keywords;
}

uint32_t keywords_find(const struct keywords *keywords, struct blob text)
{
    uint8_t buffer[LONGEST_KEYWORD];

    if (text.size > sizeof buffer)
        return NO_ID;
    const uint32_t id = names_find(&keywords->spellings, lower_case(text, buffer));
    return id == NO_ID ? NO_ID : keywords->meanings.at[id];
}
