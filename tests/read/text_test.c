/* The text syntax: what each form means, and what each mistake is told. */
#include <stdio.h>

#include "../harness/unit.h"
#include "read/read.h"
#include "support/names.h"

#define HASH "8b9b23129ee204c008b8a373b24196b363ff48d93294b72a45e292136b9a8c9c"
#define EMPTY_HASH "c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470"
#define HASH_OF_ABC "4e03657aea45a94fc7d47ba826c8d667c0d1e6e33a64a036ec44f58fa12d6c45"

static const struct input *read_string(const char *text, struct arena *arena)
{
    return read_input("t.asm", blob_of(text), arena);
}

static const struct assembly *first_unit(const char *text, struct arena *arena)
{
    return read_string(text, arena)->contracts.at[0].unit->assembly;
}

static const char *describe_item(const struct assembly *unit, struct item item, struct arena *arena)
{
    const char *name = op_table[item.op].name;
    char digits[WORD_HEX_SIZE];

    switch (item.op) {
    case ITEM_PUSH:
        return arena_printf(arena, "%s", word_to_hex(unit->words.at[item.arg], digits));
    case ITEM_PUSH_LIBRARY:
    case ITEM_PUSH_IMMUTABLE:
    case ITEM_ASSIGN_IMMUTABLE:
        return arena_printf(arena, "%s=%s", name, unit->unit->names.at[item.arg]);
    case ITEM_PUSH_DATA:
        return arena_printf(arena, "data[%zu]", unit->unit->blobs.at[item.arg].size);
    case ITEM_PUSH_SUB_LABEL:
        return arena_printf(arena, "@%u.%u", unit->sub_labels.at[item.arg].sub,
                            unit->sub_labels.at[item.arg].label);
    case ITEM_PUSH_LABEL:
        return arena_printf(arena, "@%u", item.arg);
    case ITEM_LABEL:
        return arena_printf(arena, "%u:", item.arg);
    default:
        return item.arg == 0 ? name : arena_printf(arena, "%s=%u", name, item.arg);
    }
}

static void expect_text(const char *source, const char *found, const char *wanted)
{
    if (strcmp(found, wanted) != 0)
        (void)printf("\n%s\n  gives %s\n  not   %s\n", source, found, wanted);
    CU_ASSERT_STRING_EQUAL(found, wanted);
}

static void test_forms(struct arena *arena)
{
    static const char *const cases[][2] = {
        {"sub(1, mul(2, 3))", "3 2 MUL 1 SUB"},
        {"PUSH1 0x0A Push 10 push0 0X0a ADD Sha3 difficulty()", "a a 0 a ADD KECCAK256 PREVRANDAO"},
        {"add(dupx(0x11), dup2) swapx(18)", "DUP2 11 DUPX ADD 12 SWAPX"},
        {"mstore(64, memoryguard(128)) UnsafeAsm", "80 MEMORYGUARD 40 MSTORE UNSAFEASM"},
        {"dupn{17} SWAPN{0xeb} errorTag", "DUPN=17 SWAPN=235 PUSH [ErrorTag]"},
        {"jumpi(b, a) a: b: push2 a", "@0 @1 JUMPI 0: 1: @0"},
        {"tag_1 tag_01 A a tag_1: tag_01: A: a:", "@0 @1 @2 @3 0: 1: 2: 3:"},
        {"\xef\xbb\xbf\r\n1 // 2\r\n/* 3\r\n*/ 4\r\n", "1 4"},
        {"/* \"f\":1:2  a /* b */ c */\n1 /* \"f\":1:2 */ 2 /* c */", "1 2"},
        {"linkerSymbol(\"a\\x2e\\\"\") immutable(\"i\") assignImmutable(\"i\")",
         "PUSHLIB=a.\" PUSHIMMUTABLE=i ASSIGNIMMUTABLE=i"},
        {"======= f:A =======\nlinkerSymbol(\"" HASH_OF_ABC "\")\n======= abc =======\n",
         "PUSHLIB=abc"},
        {"dataSize(d) dataOffset(d) d: data 0x010203", "3 data[3]"},
        {"data_" HASH "\ndata_" HASH " 0102", "data[2]"},
        {"data_" EMPTY_HASH "\ninvalid\nstop\ndata_" EMPTY_HASH " \n", "data[0] INVALID"},
        {"dataSize(b) b.y tag_0_7 sub_0: assembly { tag_7: } b: assembly { x: y: }",
         "PUSH #[$]=1 @1.1 @0.0"},
        {"compiled push0 push1 0 0 1 stop r: assembly { }", "VERBATIM PUSH0 VERBATIM=1 0 1"},
        {"1 stop r: assembly { stop }", "1 STOP"},
        {"invalid stop r: assembly { stop }", "INVALID"},
        {"Warning: x\n --> f:1\n\n======= f:A =======\nEVM assembly:\ntag_1:\nstop\n\n"
         "sub_0: assembly {\n}\n\nBinary:\nno assembly!\n",
         "0:"},
        {"======= y (EVM) =======\n\nBinary representation:\n00\n\nText representation:\n 1\n",
         "1"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct assembly *unit = first_unit(cases[i][0], arena);
        const char *found = "";

        VEC_EACH (item, &unit->items)
            found = arena_printf(arena, "%s %s", found, describe_item(unit, *item, arena));
        expect_text(cases[i][0], found + 1, cases[i][1]);
    }
}

static void test_annotations(struct arena *arena)
{
    const struct assembly *unit = first_unit("1\n"
                                             "  /* \"b\":5:9  x */\n"
                                             "  jump(f)\t// in\n"
                                             "  /* \"a\\n\":0:3 */ f: jump // out\n"
                                             "  /* no source */ jump\n"
                                             "// in\n"
                                             "/* \"b\":1:2 */ r: assembly { 1 }",
                                             arena);
    const struct item *items = unit->items.at;

    CU_ASSERT(items[0].range.source == -1 && items[5].range.source == -1);
    CU_ASSERT(items[1].range.source == 0 && items[2].range.begin == 5 && items[2].range.end == 9);
    CU_ASSERT(items[3].range.source == 1 && strcmp(unit->unit->sources.at[1], "a\n") == 0);
    CU_ASSERT(items[2].jump == JUMP_IN && items[4].jump == JUMP_OUT && items[5].jump == JUMP_PLAIN);
    CU_ASSERT(unit->positions[1].line == 3 && unit->positions[1].column == 8);
    CU_ASSERT(unit->unit->subs.at[0]->assembly->items.at[0].range.source == -1);
    CU_ASSERT_STRING_EQUAL(unit->hints.at[0].name, "f");
}

static void test_contracts(struct arena *arena)
{
    const struct input *input = read_string("// two\n======= f:I =======\nEVM assembly:\n\n"
                                            "======= f:C =======\r\nlabelTable(a, b, a) a: b:\n"
                                            "auxdata: 0xa0ff",
                                            arena);
    const struct assembly *unit = input->contracts.at[1].unit->assembly;

    CU_ASSERT(input->contracts.count == 2 && input->contracts.at[0].unit == NULL);
    CU_ASSERT_STRING_EQUAL(input->contracts.at[1].name, "f:C");
    CU_ASSERT(unit->tables.at[0].labels.count == 3 && unit->tables.at[0].labels.at[1] == 1);
    CU_ASSERT(blob_is(unit->unit->auxdata, "\xa0\xff"));
    CU_ASSERT(unit->positions[0].line == 6);
}

struct attempt {
    const char *text;
    struct arena *arena;
};

static void attempt_reading(void *argument)
{
    const struct attempt *attempt = argument;

    (void)read_string(attempt->text, attempt->arena);
}

static const char *error_of(const char *text, struct arena *arena)
{
    struct attempt attempt = {text, arena};

    if (trap_run(arena->trap, attempt_reading, &attempt))
        return "t.asm:no error";
    CU_ASSERT(arena->trap->fault == FAULT_INPUT);
    return arena->trap->message;
}

static void test_errors(struct arena *arena)
{
    static const char *const cases[][2] = {
        {"1\naddd", "2:1: 'addd' is neither an instruction nor a label"},
        {"mstor(0, 1)", "1:1: 'mstor' is not an instruction"},
        {"add(1)", "1:6: 'add' takes 2 operands, found fewer"},
        {"not(1, 2)", "1:6: 'not' takes 1 operand, found more"},
        {"add(1 2)", "1:7: expected ',', found '2'"},
        {"labelTable{3}(a) a:", "1:1: a table's unit is a power of two from 1 to 16"},
        {"labelTable(a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a) a:",
         "1:1: a table holds at most 16 labels, found 17"},
        {"add(1,", "1:7: expected an operand, found the end"},
        {"dup1(1)", "1:6: 'dup1' takes no operands"},
        {"not(pop(1))", "1:5: an operand must give one value"},
        {"not(swap1)", "1:5: an operand must give one value"},
        {"not(add)", "1:5: 'add' is an operand here, so it needs its own 2"},
        {"a:\n a:", "2:2: 'a' is defined twice; first on line 1"},
        {"1 compiled", "1:3: only deployTimeAddress() may stand before 'compiled'"},
        {"not(data)", "1:5: the keyword 'data' cannot stand here"},
        {"add:", "1:1: 'add' cannot be a name"},
        {"0x", "1:1: expected a decimal or 0x number"},
        {"12ab", "1:1: expected a decimal or 0x number"},
        {"0x1" HASH, "1:1: expected a decimal or 0x number below 2^256"},
        {"push1 256", "1:7: this number is too large for PUSH1"},
        {"push1 add", "1:7: expected a number or a label to push, found 'add'"},
        {"dupn{16}", "1:6: DUPN takes a depth from 17 to 235"},
        {"1 /* 2\n", "1:3: this comment has no end"},
        {"immutable(\"a\n\")", "1:11: this string has no end"},
        {"immutable(\"\\x00\")", "1:11: a name cannot be empty or hold a zero byte"},
        {"1 \xc2\xa0", "1:3: unexpected byte 0xc2"},
        {"1 }", "1:3: expected an instruction, a number or a name, found '}'"},
        {"1\nr: assembly { 1", "2:1: this assembly has no closing '}'"},
        {"a: r: assembly { a }", "1:18: 'a' is neither an instruction nor a label"},
        {"r r: assembly { }", "1:1: 'r' is not a label; give it to dataOffset()"},
        {"r.a r: assembly { }", "1:3: 'a' is neither an instruction nor a label"},
        {"tag_0_1", "1:1: this assembly has no sub-assembly 'sub_0'"},
        {"a: dataSize(a)", "1:13: this assembly has no sub-assembly or data 'a'"},
        {"dataSize(sub_0.sub_1)", "1:10: only a direct sub-assembly can be named"},
        {"d: data 0x123", "1:9: expected pairs of hex digits"},
        {"auxdata: 0x01 auxdata: 0x02", "1:15: this assembly already has its auxdata"},
        {"linkerSymbol(\"" HASH "\")", "1:14: the listing lacks this library's name"},
        {"1\n======= f:A =======\n1", "1:1: expected a '======= file:Name =======' banner"},
        {"======= f:A =======\nBinary:\n00", "2:1: this output of the compiler has no assembly"},
        {"Error: Stack too deep.\n --> f.sol:1:1:", "1:1: the compiler reported an error"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = error_of(cases[i][0], arena) + strlen("t.asm:");

        expect_text(cases[i][0], arena_printf(arena, "%.*s", (int)strlen(cases[i][1]), message),
                    cases[i][1]);
    }
}

static void test_caret(struct arena *arena)
{
    const char *far = arena_printf(arena, "%*s#%*s1", 1000, "", 1000, "");

    expect_text("a tab, an escape and CRLF", error_of("1\r\n\t/* \x1b */ add(1)\r\n2", arena),
                "t.asm:2:15: 'add' takes 2 operands, found fewer\n"
                "   /* ? */ add(1)\n"
                "                ^");
    expect_text("a long line", strchr(error_of(far, arena), '\n'),
                arena_printf(arena, "\n%*s%*s\n%*s", 62, "#", 40, "", 62, "^"));
}

static const char *repeated(const char *text, size_t count, struct arena *arena)
{
    byte_vec all = {0};

    for (size_t i = 0; i < count; i++)
        text_append(arena, &all, blob_of(text));
    return arena_string(arena, (const char *)all.at, all.count);
}

static void test_nesting(struct arena *arena)
{
    const char *deep =
        arena_printf(arena, "%s1%s", repeated("not(", 50000, arena), repeated(")", 50000, arena));

    CU_ASSERT(first_unit(deep, arena)->items.count == 50001);
    CU_ASSERT(strstr(error_of(repeated("not(", 70000, arena), arena), "more than 65536") != NULL);
    CU_ASSERT(strstr(error_of(repeated("a: assembly {", 99, arena), arena), "limit of 64") != NULL);
}

int main(void)
{
    static const struct test tests[] = {
        {"forms", test_forms},         {"annotations", test_annotations},
        {"contracts", test_contracts}, {"errors", test_errors},
        {"caret", test_caret},         {"nesting", test_nesting},
    };

    return run_tests("text", tests, COUNT_OF(tests));
}
