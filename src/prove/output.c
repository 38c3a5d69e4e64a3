/* Decodes the final bytes, and compares them with the items. It shares nothing with the assembler,
 * and believes none of its tables of positions.
 *
 * The bytes are read twice: once to find the labels, and once to check what refers to them. Every
 * item must start where the EVM's own scan starts an instruction, so no immediate hides a label. */
#include "prove/links.h"
#include "support/text.h"

enum {
    DEEP_BIAS = 145, /* EIP-8024: the depth is the immediate plus this, modulo 256 */
    PAIR_MASK = 143, /* and EXCHANGE's immediate is two nibbles, XOR this */
    PAIR_SUM = 29,
    LAST_LOW_PAIR = 81,
    ASSIGNMENT_WORDS = 4
};

struct decoder {
    const struct assembly *code;
    const struct bytecode *bytecode;
    const struct bytecode *const *subs;
    enum evm_version evm_version;
    struct arena *arena;
    struct trap failure;
    struct finding finding;
    enum verdict on_failure;

    bool *starts; /* by byte: an instruction starts there */
    uint32_t *label_pc;
    uint32_t code_end; /* known in the second reading, and 0 in the first */
    uint32_t pc;
    hole_vec libraries;
    hole_vec immutables;
    struct table embedded; /* the offsets of the subs that have been compared, to those subs */
};

static void require(struct decoder *decoder, bool holds, const char *reason)
{
    if (holds)
        return;
    decoder->finding.verdict = decoder->on_failure;
    decoder->finding.reason = reason;
    trap_raise(&decoder->failure, FAULT_INTERNAL, "%s", reason);
}

static uint32_t push_width(uint8_t opcode)
{
    return opcode >= OP_PUSH1 && opcode <= OP_PUSH32 ? opcode - OP_PUSH0 : 0;
}

static const uint8_t *take_bytes(struct decoder *decoder, size_t count)
{
    const byte_vec *bytes = &decoder->bytecode->bytes;

    require(decoder, count <= bytes->count - decoder->pc, "the bytes end too soon");
    decoder->pc += (uint32_t)count;
    return bytes->at + decoder->pc - count;
}

/* Verbatim bytes that end inside a push do the same harm to the input, so that refutes nothing. */
static void require_start(struct decoder *decoder, uint32_t pc)
{
    if (!decoder->starts[pc] && decoder->code->verbatims.count > 0)
        decoder->on_failure = VERDICT_UNPROVED;
    require(decoder, decoder->starts[pc], "an instruction lies in a push's data");
}

static uint8_t take_opcode(struct decoder *decoder)
{
    const uint8_t opcode = *take_bytes(decoder, 1);

    require_start(decoder, decoder->pc - 1);
    require(decoder, op_table[opcode].since <= decoder->evm_version,
            "the EVM version lacks this opcode");
    return opcode;
}

static bool is_push(uint8_t opcode)
{
    return opcode >= OP_PUSH0 && opcode <= OP_PUSH32;
}

static word take_immediate(struct decoder *decoder, uint8_t opcode)
{
    require(decoder, is_push(opcode), "the bytes have no push here");
    return word_from_bytes(take_bytes(decoder, push_width(opcode)), push_width(opcode));
}

static word take_push(struct decoder *decoder)
{
    return take_immediate(decoder, take_opcode(decoder));
}

static void expect_push(struct decoder *decoder, word wanted)
{
    require(decoder, word_equal(take_push(decoder), wanted), "the bytes push another number");
}

static void expect_blank(struct decoder *decoder, uint32_t width)
{
    const uint32_t start = decoder->pc;

    expect_push(decoder, word_of(0));
    require(decoder, decoder->pc == start + 1 + width, "a hole has another width");
}

static void expect_hole(struct decoder *decoder, hole_vec *holes, uint32_t name, uint32_t width)
{
    if (decoder->code_end > 0)
        VEC_PUSH(decoder->arena, holes,
                 (struct hole){decoder->pc + 1, decoder->code->unit->names.at[name]});
    expect_blank(decoder, width);
}

/* A word in the code of an ASSIGNIMMUTABLE: the value, or a number and so many times the base. */
struct summand {
    bool is_value;
    uint32_t bases;
    word number;
};

/* The holes of the one sub that has any. */
static hole_vec deployed_holes(struct decoder *decoder)
{
    const struct bytecode *deployed = NULL;

    for (uint32_t i = 0; i < decoder->code->unit->subs.count; i++) {
        if (decoder->subs[i]->immutables.count == 0)
            continue;
        require(decoder, deployed == NULL || deployed == decoder->subs[i],
                "several subs have immutables");
        deployed = decoder->subs[i];
    }
    return deployed != NULL ? deployed->immutables : (hole_vec){0};
}

static uint32_t next_hole(const hole_vec *holes, uint32_t index, const char *name)
{
    while (index < holes->count && strcmp(holes->at[index].name, name) != 0)
        index++;
    return index;
}

/* Runs the bytes until both operands are gone. They must store the value in each hole in turn. */
static void expect_assignment(struct decoder *decoder, const struct item *item,
                              const word *constant_base)
{
    const char *name = decoder->code->unit->names.at[item->arg];
    const hole_vec holes = deployed_holes(decoder);
    const struct summand base = {false, constant_base == NULL,
                                 constant_base != NULL ? *constant_base : word_of(0)};
    struct summand stack[ASSIGNMENT_WORDS + 1] = {{.is_value = true}, base};
    uint32_t height = 1 + base.bases;
    uint32_t hole = next_hole(&holes, 0, name);

    while (height > 0) {
        const uint8_t op = take_opcode(decoder);
        struct summand *top = &stack[height - 1];

        require(decoder, height >= op_table[op].inputs, "an assignment takes too many words");
        if (op == OP_POP) {
            height--;
        } else if (op == OP_DUP1 || op == OP_DUP2) {
            stack[height++] = top[OP_DUP1 - op];
        } else if (op == OP_ADD && !top[0].is_value && !top[-1].is_value) {
            stack[--height - 1] = (struct summand){false, top[0].bases + top[-1].bases,
                                                   word_add(top[0].number, top[-1].number)};
        } else if (op == OP_MSTORE) {
            require(decoder,
                    hole < holes.count && top[-1].is_value && !top->is_value &&
                        top->bases == base.bases &&
                        word_is(word_sub(top->number, base.number), holes.at[hole].offset),
                    "an assignment misses its hole");
            hole = next_hole(&holes, hole + 1, name);
            height -= 2;
        } else {
            stack[height++] = (struct summand){.number = take_immediate(decoder, op)};
        }
        require(decoder, height <= ASSIGNMENT_WORDS, "an assignment needs too much stack");
    }
    require(decoder, hole == holes.count, "an assignment leaves a hole empty");
}

static void expect_data(struct decoder *decoder, uint64_t offset, const uint8_t *bytes, size_t size)
{
    const byte_vec *all = &decoder->bytecode->bytes;

    require(decoder,
            offset >= decoder->code_end && offset <= all->count && size <= all->count - offset &&
                (size == 0 || memcmp(all->at + offset, bytes, size) == 0),
            "other bytes lie at this offset");
}

static void expect_sub(struct decoder *decoder, uint64_t offset, uint32_t index)
{
    const struct bytecode *sub = decoder->subs[index];
    uint32_t cursor = 0;

    for (uint32_t seen; (seen = table_probe(&decoder->embedded, offset, &cursor)) != NO_ID;)
        if (decoder->subs[seen] == sub)
            return;
    expect_data(decoder, offset, sub->bytes.at, sub->bytes.count);
    table_add(decoder->arena, &decoder->embedded, offset, index);
    VEC_EACH (hole, &sub->libraries)
        VEC_PUSH(decoder->arena, &decoder->libraries,
                 (struct hole){(uint32_t)offset + hole->offset, hole->name});
}

static bool is_table_of(const struct decoder *decoder, word pushed, const struct label_table *table)
{
    VEC_EACH (label, &table->labels) {
        const uint64_t address = table->unit == 0
                                     ? word_clamp(word_and(pushed, word_mask(TABLE_ENTRY_BITS)))
                                     : word_clamp(word_shr(pushed, WORD_BITS - 8)) * table->unit;

        if (address != decoder->label_pc[*label])
            return false;
        pushed = table->unit == 0 ? word_shr(pushed, TABLE_ENTRY_BITS) : word_shl(pushed, 8);
    }
    return word_is(pushed, 0);
}

static bool is_destination(const struct decoder *decoder, uint64_t offset)
{
    const byte_vec *bytes = &decoder->bytecode->bytes;

    return offset < bytes->count && decoder->starts[offset] && bytes->at[offset] == OP_JUMPDEST;
}

static void expect_position(struct decoder *decoder, const struct item *item)
{
    const word pushed = take_push(decoder);
    const uint64_t offset = word_clamp(pushed);
    const blob_vec *blobs = &decoder->code->unit->blobs;

    if (decoder->code_end == 0)
        return;
    if (item->op == ITEM_PUSH_SUB_OFFSET)
        expect_sub(decoder, offset, item->arg);
    else if (item->op == ITEM_PUSH_DATA)
        expect_data(decoder, offset, blobs->at[item->arg].bytes, blobs->at[item->arg].size);
    else if (item->op == ITEM_PUSH_TABLE)
        require(decoder, is_table_of(decoder, pushed, &decoder->code->tables.at[item->arg]),
                "a table holds other addresses than its labels'");
    else if (item->op == ITEM_PUSH_LABEL)
        require(decoder, is_destination(decoder, offset) && offset == decoder->label_pc[item->arg],
                "a label has another address");
    else if (item->op == ITEM_PUSH_ERROR_LABEL)
        require(decoder, !is_destination(decoder, offset), "the error label can be jumped to");
    else
        require(decoder, offset == decoder->bytecode->bytes.count, "the code has another size");
}

static struct exchange_depths decode_pair(uint8_t immediate)
{
    const uint32_t high = (immediate ^ PAIR_MASK) / 16U;
    const uint32_t low = (immediate ^ PAIR_MASK) % 16U;

    return high < low ? (struct exchange_depths){high + 1, low + 1}
                      : (struct exchange_depths){low + 1, PAIR_SUM - high};
}

static void expect_opcode(struct decoder *decoder, const struct item *item)
{
    require(decoder, take_opcode(decoder) == item->op && push_width((uint8_t)item->op) == 0,
            "the bytes have another opcode");
    if (item->op == OP_DUPN || item->op == OP_SWAPN)
        require(decoder,
                (uint8_t)(*take_bytes(decoder, 1) + DEEP_BIAS) == item->arg &&
                    item->arg > EVM_REACH && item->arg <= EVM_EXTENDED_REACH,
                "a deep access has another depth");
    if (item->op == OP_EXCHANGE) {
        const uint8_t immediate = *take_bytes(decoder, 1);

        require(decoder,
                exchange_arg(decode_pair(immediate)) == item->arg &&
                    (immediate <= LAST_LOW_PAIR || immediate > OP_PUSH32),
                "an exchange has other depths");
    }
}

static void expect_verbatim(struct decoder *decoder, struct blob wanted)
{
    const struct blob found = {take_bytes(decoder, wanted.size), wanted.size};

    require(decoder, blob_equal(found, wanted), "verbatim bytes differ");
    if (wanted.size > 0)
        require_start(decoder, decoder->pc - (uint32_t)wanted.size);
}

/* JUMPDESTs may pad it: they do nothing, and nothing jumps to them. */
static void expect_label(struct decoder *decoder, uint32_t label)
{
    require(decoder, decoder->code_end > 0 || decoder->label_pc[label] == NO_ID,
            "a label is defined twice");
    do {
        decoder->label_pc[label] = decoder->pc;
        require(decoder,
                decoder->pc <= decoder->bytecode->label_pc[label] &&
                    take_opcode(decoder) == OP_JUMPDEST,
                "a label has no JUMPDEST");
    } while (decoder->pc <= decoder->bytecode->label_pc[label]);
}

static void expect_item(struct decoder *decoder, const struct item *item)
{
    const struct assembly *code = decoder->code;

    switch (item->op) {
    case ITEM_LABEL:
        expect_label(decoder, item->arg);
        break;
    case ITEM_PUSH:
        expect_push(decoder, code->words.at[item->arg]);
        break;
    case ITEM_PUSH_SUB_LABEL: {
        const struct sub_label named = code->sub_labels.at[item->arg];

        expect_push(decoder, word_of(decoder->subs[named.sub]->label_values[named.label]));
        break;
    }
    case ITEM_PUSH_SUB_SIZE:
        expect_push(decoder, word_of(decoder->subs[item->arg]->bytes.count));
        break;
    case ITEM_PUSH_LABEL:
    case ITEM_PUSH_ERROR_LABEL:
    case ITEM_PUSH_TABLE:
    case ITEM_PUSH_SUB_OFFSET:
    case ITEM_PUSH_DATA:
    case ITEM_PUSH_PROGRAM_SIZE:
        expect_position(decoder, item);
        break;
    case ITEM_PUSH_LIBRARY:
        expect_hole(decoder, &decoder->libraries, item->arg, ADDRESS_BYTES);
        break;
    case ITEM_PUSH_IMMUTABLE:
        expect_hole(decoder, &decoder->immutables, item->arg, WORD_BYTES);
        break;
    case ITEM_PUSH_DEPLOY_ADDRESS:
        require(decoder, decoder->pc == 0, "the library's address is not at byte 1");
        expect_blank(decoder, ADDRESS_BYTES);
        break;
    case ITEM_ASSIGN_IMMUTABLE:
        expect_assignment(decoder, item, NULL);
        break;
    case ITEM_VERBATIM:
        expect_verbatim(decoder, code->verbatims.at[item->arg]);
        break;
    case ITEM_MEMORYGUARD:
    case ITEM_UNSAFEASM:
        break;
    default:
        expect_opcode(decoder, item);
    }
}

/* A constant base has no bytes apart from its assignment. */
static void read_items(struct decoder *decoder)
{
    const item_vec *items = &decoder->code->items;

    decoder->pc = 0;
    for (uint32_t i = 0; i < items->count; i++) {
        const struct item *item = &items->at[i];

        decoder->finding.location = i;
        if (item->op == ITEM_PUSH && i + 1 < items->count && item[1].op == ITEM_ASSIGN_IMMUTABLE)
            expect_assignment(decoder, &items->at[++i], &decoder->code->words.at[item->arg]);
        else
            expect_item(decoder, item);
    }
}

static int compare_holes(const void *left, const void *right)
{
    return ORDER_OF(((const struct hole *)left)->offset, ((const struct hole *)right)->offset);
}

static bool are_same_holes(hole_vec *found, const hole_vec *listed)
{
    VEC_SORT(found, compare_holes);
    for (uint32_t i = 0; i < MIN_OF(found->count, listed->count); i++)
        if (found->at[i].offset != listed->at[i].offset ||
            strcmp(found->at[i].name, listed->at[i].name) != 0)
            return false;
    return found->count == listed->count;
}

static bool ends_well(const struct decoder *decoder)
{
    const item_vec *items = &decoder->code->items;
    const byte_vec *bytes = &decoder->bytecode->bytes;
    const uint8_t next = decoder->pc < bytes->count ? bytes->at[decoder->pc] : OP_STOP;

    return next == (unit_has_tail(decoder->code->unit) ? OP_INVALID : OP_STOP) ||
           (items->count > 0 &&
            (VEC_LAST(items).op == OP_JUMP || op_has(VEC_LAST(items).op, TRAIT_HALTS)));
}

static void decode(void *argument)
{
    struct decoder *decoder = argument;
    const byte_vec *bytes = &decoder->bytecode->bytes;

    for (uint32_t pc = 0; pc < bytes->count; pc += 1 + push_width(bytes->at[pc]))
        decoder->starts[pc] = true;
    read_items(decoder);
    decoder->code_end = decoder->pc;
    read_items(decoder);
    require(decoder, ends_well(decoder), "the code runs on into its data");
    require(decoder,
            are_same_holes(&decoder->libraries, &decoder->bytecode->libraries) &&
                are_same_holes(&decoder->immutables, &decoder->bytecode->immutables),
            "the list of holes is not that of the bytes");
}

struct finding prove_output(const struct assembly *items, const struct bytecode *bytecode,
                            const struct bytecode *const *subs, enum evm_version evm_version,
                            struct arena *scratch)
{
    const struct arena_mark mark = arena_mark(scratch);
    struct decoder decoder = {
        .code = items,
        .bytecode = bytecode,
        .subs = subs,
        .evm_version = evm_version,
        .arena = scratch,
        .finding = {.step = "assemble", .function = NO_ID, .location = NO_ID},
        .on_failure = VERDICT_REFUTED,
        .starts = ARENA_NEW(scratch, bool, bytecode->bytes.count),
        .label_pc = arena_filled(scratch, items->label_count, NO_ID),
    };

    (void)trap_run(&decoder.failure, decode, &decoder);
    arena_release(scratch, mark);
    return decoder.finding;
}
