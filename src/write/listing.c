/* One item a line, as solc lays a listing out but without the functional notation.
 *
 * Compiled code has the sizes of its subs folded into its numbers, so it is only right with subs of
 * those sizes. Each unit is therefore marked `compiled`, and reads back to the same bytes. */
#include "write/listing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "read/text/keywords.h"

enum {
    INDENT = 4
};

/* A unit whose code has been printed, and whose subs are being. */
struct open_unit {
    const struct compiled *unit;
    bool *sub_is_used;
    uint32_t next_sub;
};

struct printer {
    struct arena *arena;
    byte_vec *out;
    VEC(struct open_unit) units;
};

static void put(struct printer *printer, const char *text)
{
    text_append(printer->arena, printer->out, blob_of(text));
}

static void put_numbered(struct printer *printer, const char *prefix, uint32_t number)
{
    text_printf(printer->arena, printer->out, "%s%" PRIu32, prefix, number);
}

static void put_bytes(struct printer *printer, const char *prefix, struct blob blob)
{
    put(printer, prefix);
    hex_append(printer->arena, printer->out, blob);
}

static void put_word(struct printer *printer, word value)
{
    char digits[WORD_HEX_SIZE];

    put(printer, strlen(word_to_hex(value, digits)) % 2 == 0 ? "0x" : "0x0");
    put(printer, digits);
}

static void start_line(struct printer *printer, uint32_t extra)
{
    for (uint32_t i = 0; i < INDENT * (printer->units.count - 1) + extra; i++)
        put(printer, " ");
}

static void put_range(struct printer *printer, const struct compiled *unit,
                      struct source_range range)
{
    const string_vec *sources = &unit->input->sources;

    start_line(printer, INDENT);
    if (range.source < 0 || range.begin < 0 || range.end < 0) {
        put(printer, "/* no source */\n");
        return;
    }
    put(printer, "/* ");
    if ((uint32_t)range.source < sources->count && sources->at[range.source] != NULL) {
        text_append_quoted(printer->arena, printer->out, sources->at[range.source]);
    } else {
        put_numbered(printer, "\"#", (uint32_t)range.source);
        put(printer, "\"");
    }
    put_numbered(printer, ":", (uint32_t)range.begin);
    put_numbered(printer, ":", (uint32_t)range.end);
    put(printer, " */\n");
}

static void put_table(struct printer *printer, const struct label_table *table)
{
    if (table->unit > 0) {
        put_numbered(printer, "{", table->unit);
        put(printer, "}");
    }
    for (uint32_t i = 0; i < table->labels.count; i++)
        put_numbered(printer, i == 0 ? "(tag_" : ", tag_", table->labels.at[i]);
}

/* What stands in brackets after an item's keyword. */
static void put_argument(struct printer *printer, const struct assembly *code, struct item item)
{
    if (item.op == ITEM_PUSH_SUB_OFFSET || item.op == ITEM_PUSH_SUB_SIZE) {
        VEC_LAST(&printer->units).sub_is_used[item.arg] = true;
        put_numbered(printer, "(sub_", item.arg);
    } else if (item.op == ITEM_PUSH_TABLE) {
        put_table(printer, &code->tables.at[item.arg]);
    } else if (item.op == ITEM_PUSH_LIBRARY || item.op == ITEM_PUSH_IMMUTABLE ||
               item.op == ITEM_ASSIGN_IMMUTABLE) {
        put(printer, "(");
        text_append_quoted(printer->arena, printer->out, code->unit->names.at[item.arg]);
    } else if (item.op == ITEM_PUSH_DEPLOY_ADDRESS) {
        put(printer, "(");
    } else {
        return;
    }
    put(printer, ")");
}

static void put_opcode(struct printer *printer, struct item item)
{
    for (const char *letter = keyword_of(item.op); *letter != '\0'; letter++)
        VEC_PUSH(printer->arena, printer->out, (uint8_t)(*letter | 0x20)); /* digits stay */
    if (item.op == OP_DUPN || item.op == OP_SWAPN) {
        put_numbered(printer, "{", item.arg);
        put(printer, "}");
    }
    if (item.op == OP_EXCHANGE) {
        put_numbered(printer, "{", exchange_of(item.arg).near);
        put_numbered(printer, ", ", exchange_of(item.arg).far);
        put(printer, "}");
    }
    if (item.op == OP_JUMP && (item.jump == JUMP_IN || item.jump == JUMP_OUT))
        put(printer, item.jump == JUMP_IN ? "\t// in" : "\t// out");
    if (item.role == ROLE_SLOT)
        put(printer, "\t// spill slot");
}

/* The push of zero that an item was assembled to, or NULL. */
static const char *zero_push(const struct bytecode *bytecode, uint32_t index)
{
    const uint32_t size = bytecode->item_pc[index + 1] - bytecode->item_pc[index];
    const uint8_t *bytes = size > 0 ? &bytecode->bytes.at[bytecode->item_pc[index]] : NULL;

    if (size == 1 && bytes[0] == OP_PUSH0)
        return "push0";
    return size == 2 && bytes[0] == OP_PUSH1 && bytes[1] == 0 ? "push1 0x00" : NULL;
}

static void put_line(struct printer *printer, uint32_t extra, const char *text)
{
    start_line(printer, extra);
    put(printer, text);
    put(printer, "\n");
}

static void put_item(struct printer *printer, const struct compiled *unit, uint32_t index)
{
    const struct assembly *code = &unit->output;
    const struct item item = code->items.at[index];
    const char *zero = zero_push(&unit->bytecode, index);

    if (item.op == ITEM_VERBATIM && code->verbatims.at[item.arg].size == 0)
        return;
    start_line(printer, item.op == ITEM_LABEL ? 0 : 2);
    if (zero != NULL) {
        put(printer, zero);
    } else if (item.op < ITEM_LABEL) {
        put_opcode(printer, item);
    } else if (item.op == ITEM_LABEL || item.op == ITEM_PUSH_LABEL) {
        put_numbered(printer, "tag_", item.arg);
    } else if (item.op == ITEM_PUSH) {
        put_word(printer, code->words.at[item.arg]);
    } else if (item.op == ITEM_PUSH_SUB_LABEL) {
        const struct sub_label target = code->sub_labels.at[item.arg];

        put_word(printer, word_of(unit->subs[target.sub]->bytecode.label_values[target.label]));
    } else if (item.op == ITEM_PUSH_DATA) {
        put_numbered(printer, "dataOffset(data_", item.arg);
        put(printer, ")");
    } else if (item.op == ITEM_VERBATIM) {
        put_bytes(printer, "verbatimbytecode_", code->verbatims.at[item.arg]);
    } else {
        put(printer, keyword_of(item.op));
        put_argument(printer, code, item);
    }
    put(printer, item.op == ITEM_LABEL ? ":\n" : "\n");
}

static void begin_unit(struct printer *printer, const struct compiled *unit)
{
    const struct assembly *code = &unit->output;
    bool *blob_is_used = ARENA_NEW(printer->arena, bool, code->unit->blobs.count);
    struct source_range range = NO_RANGE;
    bool embeds = false;

    VEC_PUSH(printer->arena, &printer->units,
             (struct open_unit){unit, ARENA_NEW(printer->arena, bool, unit->input->subs.count), 0});
    const bool is_library =
        code->items.count > 0 && code->items.at[0].op == ITEM_PUSH_DEPLOY_ADDRESS;
    if (!is_library)
        put_line(printer, 2, "compiled");
    for (uint32_t i = 0; i < code->items.count; i++) {
        const struct item *item = &code->items.at[i];

        if (memcmp(&item->range, &range, sizeof range) != 0)
            put_range(printer, unit, item->range);
        range = item->range;
        put_item(printer, unit, i);
        if (is_library && i == 0)
            put_line(printer, 2, "compiled");
        if (item->op == ITEM_PUSH_DATA)
            blob_is_used[item->arg] = true;
        embeds |= item->op == ITEM_PUSH_DATA || item->op == ITEM_PUSH_SUB_OFFSET ||
                  item->op == ITEM_PUSH_SUB_SIZE;
    }
    if (embeds)
        put_line(printer, 0, "stop"); /* solc's mark of the end of the code */
    for (uint32_t i = 0; i < code->unit->blobs.count; i++) {
        if (!blob_is_used[i])
            continue;
        start_line(printer, 0);
        put_numbered(printer, "data_", i);
        put_bytes(printer, ": data 0x", code->unit->blobs.at[i]);
        put(printer, "\n");
    }
}

static void end_unit(struct printer *printer)
{
    const struct bytecode *bytecode = &VEC_LAST(&printer->units).unit->bytecode;
    const struct blob auxdata =
        blob_from(blob_of_vec(&bytecode->bytes), bytecode->bytes.count - bytecode->auxdata_size);

    if (auxdata.size > 0) {
        start_line(printer, 0);
        put_bytes(printer, "auxdata: 0x", auxdata);
        put(printer, "\n");
    }
    if (--printer->units.count > 0)
        put_line(printer, 0, "}");
}

void print_unit(const struct compiled *unit, struct arena *arena, byte_vec *out)
{
    struct printer printer = {.arena = arena, .out = out};

    begin_unit(&printer, unit);
    while (printer.units.count > 0) {
        struct open_unit *open = &VEC_LAST(&printer.units);
        const uint32_t sub = open->next_sub++;

        if (sub == open->unit->input->subs.count) {
            end_unit(&printer);
        } else if (open->sub_is_used[sub]) {
            put(&printer, "\n");
            start_line(&printer, 0);
            put_numbered(&printer, "sub_", sub);
            put(&printer, ": assembly {\n");
            begin_unit(&printer, open->unit->subs[sub]);
        }
    }
}
