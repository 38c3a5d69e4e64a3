/* The formats are those of "Source Mappings" in Solidity's manual, and of `solc --opcodes`. */
#include "assemble/listing.h"

#include <ctype.h>
#include <string.h>

/* An entry is start:length:source:jump:modifier depth. */
enum {
    JUMP_FIELD = 3,
    FIELD_COUNT = 5,
    MAX_DECIMAL_DIGITS = 10
};

struct entry {
    int32_t fields[FIELD_COUNT];
};

struct text {
    struct arena *arena;
    VEC(char) chars;
};

static void put_char(struct text *text, int character)
{
    VEC_PUSH(text->arena, &text->chars, (char)character);
}

static void put_string(struct text *text, const char *string)
{
    while (*string != '\0')
        put_char(text, *string++);
}

static void put_decimal(struct text *text, int32_t number)
{
    char digits[MAX_DECIMAL_DIGITS];
    size_t count = 0;
    uint32_t rest = number < 0 ? 0U - (uint32_t)number : (uint32_t)number;

    if (number < 0)
        put_char(text, '-');
    do {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    while (count > 0)
        put_char(text, digits[--count]);
}

static void put_hex(struct text *text, word number)
{
    char digits[WORD_HEX_SIZE];

    put_string(text, "0x");
    for (const char *digit = word_to_hex(number, digits); *digit != '\0'; digit++)
        put_char(text, toupper((unsigned char)*digit));
}

static char *finish(struct text *text)
{
    put_char(text, '\0');
    return text->chars.at;
}

static struct entry entry_of(const struct item *item)
{
    static const char jump_letters[] = {
        [JUMP_PLAIN] = '-', [JUMP_IN] = 'i', [JUMP_OUT] = 'o', [JUMP_ENTER] = 'i'};
    const struct source_range range = item->range;
    const int32_t length = range.begin >= 0 && range.end >= 0 ? range.end - range.begin : -1;

    return (struct entry){
        {range.begin, length, range.source, jump_letters[item->jump], item->modifier_depth}};
}

/* A field that repeats the last entry's is left empty, and empty fields at the end are dropped. */
static void put_entry(struct text *text, const struct entry *entry, const struct entry *last)
{
    int count = FIELD_COUNT;

    while (count > 0 && entry->fields[count - 1] == last->fields[count - 1])
        count--;
    for (int i = 0; i < count; i++) {
        if (i > 0)
            put_char(text, ':');
        if (entry->fields[i] == last->fields[i])
            continue;
        if (i == JUMP_FIELD)
            put_char(text, entry->fields[i]);
        else
            put_decimal(text, entry->fields[i]);
    }
}

char *encode_source_map(const struct assembly *assembly, const struct bytecode *bytecode,
                        struct arena *arena)
{
    struct text text = {.arena = arena};
    struct entry last = {{-1, -1, -1, 0, -1}};
    uint32_t pc = 0;

    for (uint32_t i = 0; i < assembly->items.count; i++) {
        const struct entry entry = entry_of(&assembly->items.at[i]);

        for (; pc < bytecode->item_pc[i + 1]; pc += 1 + op_immediate_size(bytecode->bytes.at[pc])) {
            if (pc > 0)
                put_char(&text, ';');
            put_entry(&text, &entry, &last);
            last = entry;
        }
    }
    return finish(&text);
}

static const char *opcode_name(uint8_t opcode, enum evm_version evm_version)
{
    if (opcode == OP_PREVRANDAO && evm_version < EVM_PARIS)
        return "DIFFICULTY";
    if (op_table[opcode].since == EVM_AMSTERDAM && evm_version < EVM_AMSTERDAM)
        return NULL;
    return op_table[opcode].name;
}

char *encode_opcodes(const uint8_t *bytes, size_t size, enum evm_version evm_version,
                     struct arena *arena)
{
    struct text text = {.arena = arena};

    for (size_t pc = 0; pc < size;) {
        const uint8_t opcode = bytes[pc++];
        const char *name = opcode_name(opcode, evm_version);
        const size_t wanted = name != NULL ? op_immediate_size(opcode) : 0;

        if (name == NULL)
            put_hex(&text, word_of(opcode));
        else
            put_string(&text, name);
        if (wanted > 0) {
            uint8_t immediate[WORD_BYTES] = {0};

            memcpy(immediate, bytes + pc, MIN_OF(wanted, size - pc));
            put_char(&text, ' ');
            put_hex(&text, word_from_bytes(immediate, wanted));
            pc += wanted;
        }
        put_char(&text, ' ');
    }
    return finish(&text);
}
