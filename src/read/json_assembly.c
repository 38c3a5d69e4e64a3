/* json_assembly.c - a state machine over JSON events, with a frame for each open assembly.
 *
 *   assembly = { ".code": [item...], ".data": {key: assembly | hex | name...}, ".auxdata": hex,
 *                "sourceList": [name...] }
 *   item     = { "name", "value", "source", "begin", "end", "jumpType", "modifierDepth" }
 *
 * Members come in any order, and unknown ones are skipped. solx names a sub by its contract, and
 * data by its content, so those references wait until the end of their assembly. */
#include "read/json_assembly.h"

#include "read/builder.h"

enum place {
    IN_ASSEMBLY,
    IN_CODE,
    IN_ITEM,
    IN_DATA,
    IN_SOURCE_LIST
};

enum member {
    MEMBER_UNKNOWN,
    MEMBER_CODE,
    MEMBER_DATA,
    MEMBER_AUXDATA,
    MEMBER_SOURCE_LIST,
    MEMBER_NAME,
    MEMBER_VALUE,
    MEMBER_SOURCE,
    MEMBER_BEGIN,
    MEMBER_END,
    MEMBER_JUMP_TYPE,
    MEMBER_MODIFIER_DEPTH,
};

static const char *const member_names[] = {
    "",      ".code",  ".data", ".auxdata", "sourceList", "name",
    "value", "source", "begin", "end",      "jumpType",   "modifierDepth",
};

/* Names that op_table spells otherwise. */
static const struct {
    const char *name;
    enum op op;
} aliases[] = {{"SHA3", OP_KECCAK256}, {"DIFFICULTY", OP_PREVRANDAO}};

struct reference {
    uint32_t item;
    struct blob text;
};

struct frame {
    struct frame *outer;
    struct builder *builder;
    uint32_t number; /* in the outer assembly */
    bool has_code;
    bool has_nested_copy;
    VEC(struct reference) references;
    struct names strings;  /* of ".data" */
    VEC(word) string_keys; /* the first that each stands under */
};

struct reader {
    struct input *input;
    const char *contract;
    struct arena *scratch;
    struct table op_by_name;
    struct unit *result;

    struct frame *frame;
    enum place place;
    enum member member;
    size_t skipped_depth;
    byte_vec text; /* the current key of ".data", or the item's value */

    struct item item;
    uint32_t item_number; /* in ".code" */
    bool has_value;
    struct blob unknown_name;
    bool after_label;
};

static const char *op_name(uint32_t id)
{
    return id < OP_COUNT ? op_table[id].name : aliases[id - OP_COUNT].name;
}

static void index_op_names(struct reader *reader)
{
    for (uint32_t id = 0; id < OP_COUNT + COUNT_OF(aliases); id++) {
        const bool is_internal = (id >= OP_PUSH1 && id <= OP_PUSH32) ||
                                 (id >= IR_PARAM && id < OP_COUNT) || id == ITEM_PUSH_TABLE ||
                                 id == ITEM_PUSH_SUB_LABEL;

        if (op_name(id) != NULL && !is_internal)
            table_add(reader->scratch, &reader->op_by_name,
                      hash_bytes(0, op_name(id), strlen(op_name(id))), id);
    }
}

static enum op find_op(const struct reader *reader, struct blob name)
{
    const uint32_t id = table_get(&reader->op_by_name, hash_bytes(0, name.bytes, name.size));

    if (id == NO_ID || !blob_is(name, op_name(id)))
        return OP_COUNT;
    return id < OP_COUNT ? (enum op)id : aliases[id - OP_COUNT].op;
}

static void hold_text(struct reader *reader, struct blob text)
{
    reader->text.count = 0;
    text_append(reader->scratch, &reader->text, text);
}

static bool parse_word(struct blob digits, unsigned base, word *result)
{
    return word_parse(blob_chars(digits), digits.size, base, result);
}

/* Items */

static _Noreturn void fail_on_value(const struct reader *reader, const char *wanted)
{
    struct builder *builder = reader->frame->builder;
    const struct blob value = blob_of_vec(&reader->text);
    struct trap *trap = reader->scratch->trap;

    builder_add(builder, reader->item, NULL);
    const uint32_t index = builder->assembly.items.count - 1;
    if (!reader->has_value)
        assembly_fail(&builder->assembly, index, trap, FAULT_INPUT,
                      "expected %s, found no \"value\"", wanted);
    assembly_fail(&builder->assembly, index, trap, FAULT_INPUT, "expected %s, found \"%.*s\"",
                  wanted, SHOWN(value));
}

static word value_as_word(const struct reader *reader, unsigned base, const char *wanted)
{
    word value;

    if (!parse_word(blob_of_vec(&reader->text), base, &value))
        fail_on_value(reader, wanted);
    return value;
}

/* From 2^64 on, a tag is (sub + 1) << 64 | tag. */
static uint32_t read_label(struct reader *reader)
{
    const char *wanted = "a decimal label";
    const word tag = value_as_word(reader, 10, wanted);
    const uint64_t sub = word_clamp(word_shr(tag, 64));

    if (sub == 0)
        return builder_label(reader->frame->builder, tag.limb[0]);
    if (reader->item.op == ITEM_LABEL || sub > UINT32_MAX)
        fail_on_value(reader, wanted);
    reader->item.op = ITEM_PUSH_SUB_LABEL;
    return builder_sub_label(reader->frame->builder, (uint32_t)(sub - 1), tag.limb[0]);
}

static uint32_t defer_reference(struct reader *reader)
{
    if (!reader->has_value)
        fail_on_value(reader, "a reference to \".data\"");
    VEC_PUSH(reader->scratch, &reader->frame->references,
             (struct reference){reader->frame->builder->assembly.items.count,
                                blob_copy(reader->scratch, blob_of_vec(&reader->text))});
    return 0;
}

static uint32_t read_depth(const struct reader *reader)
{
    const char *wanted = "a decimal depth from 17 to 235";
    const uint64_t depth = word_clamp(value_as_word(reader, 10, wanted));

    if (depth <= EVM_REACH || depth > EVM_EXTENDED_REACH)
        fail_on_value(reader, wanted);
    return (uint32_t)depth;
}

static uint32_t read_argument(struct reader *reader)
{
    struct builder *builder = reader->frame->builder;
    const struct blob value = blob_of_vec(&reader->text);
    struct blob bytes;

    switch (reader->item.op) {
    case OP_PUSH0:
        reader->item.op = ITEM_PUSH;
        return builder_word(builder, word_of(0));
    case ITEM_PUSH:
        return builder_word(builder, value_as_word(reader, 16, "a hex number of up to 256 bits"));
    case ITEM_LABEL:
    case ITEM_PUSH_LABEL:
        return read_label(reader);
    case ITEM_PUSH_SUB_OFFSET:
    case ITEM_PUSH_SUB_SIZE:
    case ITEM_PUSH_DATA:
        return defer_reference(reader);
    case ITEM_PUSH_LIBRARY:
    case ITEM_PUSH_IMMUTABLE:
    case ITEM_ASSIGN_IMMUTABLE:
        if (!reader->has_value)
            fail_on_value(reader, "a name");
        return builder_name(builder, blob_chars(value), value.size);
    case ITEM_VERBATIM:
        if (!reader->has_value || !hex_decode(reader->input->arena, value, &bytes))
            fail_on_value(reader, "hex bytes");
        return builder_verbatim(builder, bytes);
    case OP_DUPN:
    case OP_SWAPN:
        return read_depth(reader);
    case OP_EXCHANGE:
        fail_on_value(reader, "three SWAPs, since only a listing can state the depths of this");
    default:
        return 0;
    }
}

static enum jump_type jump_type_of(struct blob text)
{
    if (blob_is(text, "[in]"))
        return JUMP_IN;
    return blob_is(text, "[out]") ? JUMP_OUT : JUMP_PLAIN;
}

static void open_item(struct reader *reader)
{
    reader->place = IN_ITEM;
    reader->item = (struct item){.op = OP_COUNT, .range = NO_RANGE};
    reader->has_value = false;
    reader->text.count = 0;
    reader->unknown_name = (struct blob){NULL, 0};
}

static _Noreturn void fail_on_item(const struct reader *reader, const char *text)
{
    const struct builder *builder = reader->frame->builder;
    const struct source_range range = reader->item.range;

    if (range.begin < 0 || range.end < 0)
        builder_fail(builder, "item %u: %s", reader->item_number, text);
    builder_fail(builder, "item %u (source bytes %d-%d): %s", reader->item_number, range.begin,
                 range.end, text);
}

static void close_item(struct reader *reader)
{
    const bool is_part_of_label = reader->after_label && reader->item.op == OP_JUMPDEST;

    reader->place = IN_CODE;
    if (reader->item.op == OP_COUNT)
        fail_on_item(reader, reader->unknown_name.bytes == NULL
                                 ? "expected a \"name\""
                                 : arena_printf(reader->scratch, "unknown instruction \"%.*s\"",
                                                SHOWN(reader->unknown_name)));
    reader->after_label = reader->item.op == ITEM_LABEL;
    reader->item_number++;
    if (is_part_of_label)
        return;
    if (reader->item.op == OP_JUMP && reader->has_value) /* before solc 0.8.14 */
        reader->item.jump = jump_type_of(blob_of_vec(&reader->text));
    const uint32_t argument = read_argument(reader);
    reader->item.arg = argument;
    builder_add(reader->frame->builder, reader->item, NULL);
}

static _Noreturn void fail_on_member(const struct reader *reader, const char *wanted)
{
    const char *text = arena_printf(reader->scratch, "expected %s for \"%s\"", wanted,
                                    member_names[reader->member]);

    if (reader->place == IN_ITEM)
        fail_on_item(reader, text);
    builder_fail(reader->frame->builder, "%s", text);
}

/* Every negative number means that there is none. */
static int32_t read_integer(const struct reader *reader, enum json_kind kind, struct blob text)
{
    const bool negative = kind == JSON_NUMBER && text.bytes[0] == '-';
    bool valid = kind == JSON_NUMBER;
    int64_t number = 0;

    for (size_t i = negative; valid && i < text.size; i++) {
        const unsigned digit = text.bytes[i] - (unsigned)'0';

        number = 10 * number + digit;
        valid = digit <= 9 && number <= INT32_MAX;
    }
    if (!valid)
        fail_on_member(reader, "a 32-bit integer");
    return negative ? -1 : (int32_t)number;
}

static void read_item_string(struct reader *reader, enum json_kind kind, struct blob text)
{
    if (kind != JSON_STRING)
        fail_on_member(reader, "a string");
    if (reader->member == MEMBER_VALUE) {
        hold_text(reader, text);
        reader->has_value = true;
    } else if (reader->member == MEMBER_JUMP_TYPE) {
        reader->item.jump = jump_type_of(text);
    } else {
        reader->item.op = find_op(reader, text);
        if (reader->item.op == OP_COUNT)
            reader->unknown_name = blob_copy(reader->scratch, text);
    }
}

static void read_item_member(struct reader *reader, enum json_kind kind, struct blob text)
{
    struct item *item = &reader->item;

    if (reader->member == MEMBER_BEGIN) {
        item->range.begin = read_integer(reader, kind, text);
    } else if (reader->member == MEMBER_END) {
        item->range.end = read_integer(reader, kind, text);
    } else if (reader->member == MEMBER_SOURCE) {
        item->range.source = read_integer(reader, kind, text);
    } else if (reader->member == MEMBER_MODIFIER_DEPTH) {
        const int32_t depth = read_integer(reader, kind, text);

        item->modifier_depth = (uint8_t)MIN_OF(MAX_OF(depth, 0), UINT8_MAX);
    } else {
        read_item_string(reader, kind, text);
    }
}

/* Assemblies */

static void open_assembly(struct reader *reader, uint32_t number)
{
    struct frame *frame = ARENA_NEW(reader->scratch, struct frame, 1);

    frame->outer = reader->frame;
    frame->number = number;
    frame->builder = frame->outer != NULL
                         ? builder_begin_sub(frame->outer->builder, number)
                         : builder_begin(reader->input, reader->contract, reader->scratch);
    reader->frame = frame;
    reader->place = IN_ASSEMBLY;
}

/* The key of a string of ".data", or NULL. */
static const word *key_of(const struct frame *frame, struct blob text)
{
    const uint32_t id = names_find(&frame->strings, text);

    return id != NO_ID ? &frame->string_keys.at[id] : NULL;
}

static _Noreturn void fail_on_reference(const struct reader *reader,
                                        const struct reference *reference, const char *problem)
{
    assembly_fail(&reader->frame->builder->assembly, reference->item, reader->scratch->trap,
                  FAULT_INPUT, "\"%.*s\" %s", SHOWN(reference->text), problem);
}

static uint32_t resolve_blob(const struct reader *reader, const struct reference *reference)
{
    struct builder *builder = reader->frame->builder;
    word key;

    if (parse_word(reference->text, 16, &key) && builder_has_blob(builder, key))
        return builder_blob(builder, key);
    const word *content_key = key_of(reader->frame, reference->text);
    if (content_key == NULL)
        fail_on_reference(reader, reference, "is no key or content of \".data\"");
    return builder_blob(builder, *content_key);
}

/* solc counts down from 2^64 - 1 for objects below a sub, through a table that the JSON lacks.
 * Where there is only one such object the table is not needed. solc then appends a copy of it, as
 * here. */
static uint32_t resolve_nested(const struct reader *reader, const struct reference *reference,
                               word number)
{
    struct frame *frame = reader->frame;

    if (!frame->has_nested_copy) {
        struct unit *nested = builder_only_nested(frame->builder);

        if (nested != NULL)
            builder_define_sub(frame->builder, (struct draft_sub){UINT32_MAX, nested, NULL});
        frame->has_nested_copy = nested != NULL;
    }
    if (!frame->has_nested_copy || !word_is(number, UINT64_MAX))
        fail_on_reference(reader, reference,
                          "names a nested Yul object, through a table that the JSON lacks");
    return UINT32_MAX;
}

static uint32_t resolve_sub(const struct reader *reader, const struct reference *reference)
{
    struct blob rest = reference->text;
    word number;

    if (parse_word(reference->text, 16, &number))
        return word_clamp(number) <= UINT32_MAX ? (uint32_t)number.limb[0]
                                                : resolve_nested(reader, reference, number);
    const word *key = key_of(reader->frame, reference->text);
    if (key != NULL)
        return (uint32_t)key->limb[0];
    /* An object on its own is not called what solx called it, so any such name will do. */
    const size_t suffix = strlen(".runtime");
    if (reader->input->shape == SHAPE_ASSEMBLY_JSON)
        rest = blob_from(rest, rest.size - MIN_OF(rest.size, suffix));
    else if (!blob_skip(&rest, reader->contract))
        rest.size = 0;
    if (reader->frame->outer != NULL || !blob_is(rest, ".runtime"))
        fail_on_reference(reader, reference, "names no sub-assembly of \".data\"");
    return 0;
}

static void close_assembly(struct reader *reader)
{
    const struct frame *frame = reader->frame;

    if (!frame->has_code)
        builder_fail(frame->builder, "expected an assembly, found an object with no \".code\"");
    VEC_EACH (reference, &frame->references) {
        struct item *item = &frame->builder->assembly.items.at[reference->item];

        item->arg = item->op == ITEM_PUSH_DATA ? resolve_blob(reader, reference)
                                               : resolve_sub(reader, reference);
    }
    reader->result = builder_finish(frame->builder);
    reader->frame = frame->outer;
    reader->place = IN_DATA;
    if (frame->outer != NULL)
        builder_define_sub(frame->outer->builder,
                           (struct draft_sub){.number = frame->number, .unit = reader->result});
}

static void read_data_entry(struct reader *reader, enum json_kind kind, struct blob text)
{
    struct frame *frame = reader->frame;
    const struct blob digits = blob_of_vec(&reader->text);
    const bool is_sub = kind != JSON_STRING || memchr(text.bytes, ':', text.size) != NULL;
    struct blob bytes;
    word key;

    if (!parse_word(digits, 16, &key) || (is_sub && word_clamp(key) > UINT32_MAX))
        builder_fail(frame->builder, "expected a hex %s as a key of \".data\", found \"%.*s\"",
                     is_sub ? "index" : "hash", SHOWN(digits));
    if (kind == JSON_OBJECT) {
        open_assembly(reader, (uint32_t)key.limb[0]);
        return;
    }
    if (kind != JSON_STRING || (!is_sub && !hex_decode(reader->input->arena, text, &bytes)))
        builder_fail(frame->builder,
                     "expected an assembly, hex bytes or file:Name for \"%.*s\" of \".data\"",
                     SHOWN(digits));
    if (is_sub)
        builder_define_sub(
            frame->builder,
            (struct draft_sub){.number = (uint32_t)key.limb[0],
                               .name = blob_chars(blob_copy(reader->input->arena, text))});
    else
        builder_define_blob(frame->builder, key, bytes);
    if (key_of(frame, text) != NULL)
        return;
    (void)names_intern(&frame->strings, blob_copy(reader->scratch, text), reader->scratch);
    VEC_PUSH(reader->scratch, &frame->string_keys, key);
}

static void read_assembly_member(struct reader *reader, enum json_kind kind, struct blob text)
{
    struct frame *frame = reader->frame;

    if (reader->member == MEMBER_AUXDATA) {
        if (kind != JSON_STRING ||
            !hex_decode(reader->input->arena, text, &frame->builder->unit.auxdata))
            fail_on_member(reader, "hex bytes");
    } else if (reader->member == MEMBER_DATA) {
        if (kind != JSON_OBJECT)
            fail_on_member(reader, "an object");
        reader->place = IN_DATA;
    } else if (kind != JSON_ARRAY) {
        fail_on_member(reader, "an array");
    } else if (reader->member == MEMBER_SOURCE_LIST) {
        reader->place = IN_SOURCE_LIST;
    } else if (frame->has_code) {
        fail_on_member(reader, "only one array");
    } else {
        frame->has_code = true;
        reader->item_number = 0;
        reader->after_label = false;
        reader->place = IN_CODE;
    }
}

/* Events */

static enum member find_member(struct blob key, enum member first, enum member last)
{
    for (enum member member = first; member <= last && key.size > 0; member++)
        if (key.bytes[0] == (uint8_t)member_names[member][0] && blob_is(key, member_names[member]))
            return member;
    return MEMBER_UNKNOWN;
}

static void on_key(void *context, struct blob key)
{
    struct reader *reader = context;

    if (reader->skipped_depth > 0)
        return;
    if (reader->place == IN_ITEM)
        reader->member = find_member(key, MEMBER_NAME, MEMBER_MODIFIER_DEPTH);
    else if (reader->place == IN_ASSEMBLY)
        reader->member = find_member(key, MEMBER_CODE, MEMBER_SOURCE_LIST);
    else
        hold_text(reader, key);
}

static void read_outermost(struct reader *reader, enum json_kind kind)
{
    if (kind == JSON_OBJECT)
        open_assembly(reader, 0);
    else if (kind != JSON_NULL)
        trap_raise(reader->scratch->trap, FAULT_INPUT, "%s: %s: expected an assembly object",
                   reader->input->path, reader->contract);
}

static void on_value(void *context, enum json_kind kind, struct blob text)
{
    struct reader *reader = context;
    const bool is_member = reader->place == IN_ITEM || reader->place == IN_ASSEMBLY;

    if (reader->frame == NULL) {
        read_outermost(reader, kind);
    } else if (reader->skipped_depth > 0 ||
               (is_member && (reader->member == MEMBER_UNKNOWN || kind == JSON_NULL))) {
        reader->skipped_depth += kind == JSON_ARRAY || kind == JSON_OBJECT;
    } else if (reader->place == IN_ITEM) {
        read_item_member(reader, kind, text);
    } else if (reader->place == IN_CODE) {
        open_item(reader);
        if (kind != JSON_OBJECT)
            fail_on_item(reader, "expected an object");
    } else if (reader->place == IN_ASSEMBLY) {
        read_assembly_member(reader, kind, text);
    } else if (reader->place == IN_DATA) {
        read_data_entry(reader, kind, text);
    } else if (kind == JSON_STRING) {
        VEC_PUSH(reader->input->arena, &reader->frame->builder->unit.sources,
                 blob_chars(blob_copy(reader->input->arena, text)));
    } else {
        fail_on_member(reader, "an array of strings");
    }
}

static void on_close(void *context)
{
    struct reader *reader = context;

    if (reader->skipped_depth > 0)
        reader->skipped_depth--;
    else if (reader->place == IN_ITEM)
        close_item(reader);
    else if (reader->place == IN_ASSEMBLY)
        close_assembly(reader);
    else
        reader->place = IN_ASSEMBLY;
}

struct unit *read_json_assembly(struct input *input, const char *contract, struct json_scan *scan,
                                struct arena *scratch)
{
    const struct arena_mark mark = arena_mark(scratch);
    struct reader reader = {.input = input, .contract = contract, .scratch = scratch};
    struct json_scan events = *scan;

    index_op_names(&reader);
    events.context = &reader;
    events.key = on_key;
    events.value = on_value;
    events.close = on_close;
    scan->start = json_scan(&events, scratch->trap);
    arena_release(scratch, mark);
    return reader.result;
}
