/* Parsing and checking the code of an object. Trees are compared as text: `kind(children)`, with
 * name#ID for a variable or function, and hex for a word. */
#include "reading.h"

#define FILES "/// @use-src 0:\"a.sol\", 2:\"b.sol\"\n"
#define ZEROS_60 "000000000000000000000000000000000000000000000000000000000000"
#define BYTES_32 "0123456789abcdef0123456789abcdef"

static const char *const kind_names[] = {
    [YUL_DATA_SIZE] = "size",     [YUL_DATA_OFFSET] = "offset",
    [YUL_LINKER_SYMBOL] = "link", [YUL_LOAD_IMMUTABLE] = "load",
    [YUL_SET_IMMUTABLE] = "set",  [YUL_MEMORY_GUARD] = "guard:",
    [YUL_UNSAFE_ASM] = "unsafe",  [YUL_BLOCK] = "block",
    [YUL_DECLARE] = "declare",    [YUL_LET] = "let",
    [YUL_ASSIGN] = "assign",      [YUL_IF] = "if",
    [YUL_SWITCH] = "switch",      [YUL_CASE] = "case",
    [YUL_DEFAULT] = "default",    [YUL_FOR] = "for",
    [YUL_BREAK] = "break",        [YUL_CONTINUE] = "continue",
    [YUL_LEAVE] = "leave",        [YUL_FUNCTION] = "define:",
};

static const struct yul_tree *tree_of(const char *text, struct arena *arena)
{
    return yul_parse(outline_of(text, arena).at[0].object, EVM_OSAKA, arena);
}

static const char *describe_id(const struct yul_tree *tree, const struct yul_function *function,
                               const struct yul_node *node, struct arena *arena)
{
    const uint32_t id = node->id;
    const char *text = "";

    switch (node->kind) {
    case YUL_LITERAL:
    case YUL_MEMORY_GUARD:
        return word_to_hex(tree->words.at[id], ARENA_NEW(arena, char, WORD_HEX_SIZE));
    case YUL_VARIABLE:
        return arena_printf(arena, "%.*s#%u", SHOWN(tree->names.at[function->variables[id].name]),
                            id);
    case YUL_CALL:
    case YUL_FUNCTION:
        return arena_printf(arena, "%.*s#%u", SHOWN(tree->names.at[tree->functions.at[id].name]),
                            id);
    case YUL_OPCODE:
        return op_table[id].name;
    case YUL_DATA_SIZE:
    case YUL_DATA_OFFSET:
        return tree->paths.at[id] == NULL
                   ? text
                   : arena_printf(arena, "/%.*s", SHOWN(tree->paths.at[id]->name));
    case YUL_LINKER_SYMBOL:
    case YUL_LOAD_IMMUTABLE:
    case YUL_SET_IMMUTABLE:
        return arena_printf(arena, ":%.*s#%u", SHOWN(tree->strings.at[id]), id);
    case YUL_VERBATIM:
        return arena_printf(arena, "%s:%d>%d", hex_of(tree->verbatims.at[id].bytes, arena),
                            tree->verbatims.at[id].inputs, tree->verbatims.at[id].outputs);
    default:
        return text;
    }
}

static const char *describe_node(const struct yul_tree *tree, const struct yul_function *function,
                                 const struct yul_node *node, struct arena *arena)
{
    const char *text = arena_printf(arena, "%s%s", kind_names[node->kind] ?: "",
                                    describe_id(tree, function, node, arena));

    if (node->kind == YUL_FUNCTION)
        function = &tree->functions.at[node->id];
    for (uint32_t i = 0; i < node->count; i++)
        text = arena_printf(arena, "%s%c%s", text, i == 0 ? '(' : ' ',
                            describe_node(tree, function, &node->children[i], arena));
    return node->count > 0 ? arena_printf(arena, "%s)", text) : text;
}

static const char *describe_tree(const char *text, struct arena *arena)
{
    const struct yul_tree *tree = tree_of(text, arena);
    const struct yul_function *code = &tree->functions.at[YUL_MAIN];

    return describe_node(tree, code, code->body, arena);
}

static void builds_statements(struct arena *arena)
{
    static const struct example examples[] = {
        {"{ let a, b let c := sub(a, 1) b := c }",
         "block(declare(a#0 b#1) let(c#2 SUB(a#0 1)) assign(b#1 c#2))"},
        {"{ { let a } let a if a { a := 2 } }",
         "block(block(declare(a#0)) declare(a#1) if(a#1 block(assign(a#1 2))))"},
        {"{ switch 1 case 2 { switch 3 case 2 {} case 4 {} } case 4 {} default {} }",
         "block(switch(1 case(2 block(switch(3 case(2 block) case(4 block)))) case(4 block) "
         "default(block)))"},
        {"{ for { let i } i { i := 1 } { break continue } let i }",
         "block(for(block(declare(i#0)) i#0 block(assign(i#0 1)) block(break continue)) "
         "declare(i#1))"},
        {"{ let x, y := f(1) y, x := f(x) function f(p, ) -> q, r { leave } }",
         "block(let(x#0 y#1 f#1(1)) assign(y#1 x#0 f#1(x#0)) define:f#1(p#0 q#1 r#2 "
         "block(leave)))"},
        {"{ function f(a) { function g(b) { f(b) } let c g(c) } function g.$() {} }",
         "block(define:f#1(a#0 block(define:g#2(b#0 block(f#1(b#0))) declare(c#1) g#2(c#1))) "
         "define:g.$#3(block))"},
        {"{ { function f() {} f() } { f() function f() {} } }",
         "block(block(define:f#1(block) f#1) block(f#2 define:f#2(block)))"},
        {"{ let slotnum, object, data, code }", "block(declare(slotnum#0 object#1 data#2 code#3))"},
    };

    check_examples(examples, COUNT_OF(examples), describe_tree, arena);
}

static void resolves_builtins(struct arena *arena)
{
    static const struct example examples[] = {
        {"{ setimmutable(1, 'i', linkersymbol('" BYTES_32 ":L')) }",
         "block(set:i#0(1 link:" BYTES_32 ":L#1))"},
        {"{ pop(loadimmutable('i')) pop(loadimmutable(hex'69')) }",
         "block(POP(load:i#0) POP(load:i#0))"},
        {"{ pop(verbatim_2i_1o(hex'01', 5, 6)) verbatim_0i_0o('a') }",
         "block(POP(01:2>1(5 6)) 61:0>0)"},
        {"{ mstore(64, memoryguard(128)) unsafeasm() }", "block(MSTORE(40 guard:80) unsafe)"},
        {"{ unsafeasm() function unsafeasm() {} }", "block(unsafeasm#1 define:unsafeasm#1(block))"},
        {"{ pop(datasize('object')) }", "block(POP(size))"},
        {"object 'A' { code { datacopy(dataoffset('A'), dataoffset('B.A'), datasize('d')) }"
         " data 'd' '' object 'B' { code {} object 'A' { code {} } } }",
         "block(CODECOPY(offset offset/A size/d))"},
        {FILES "{ pop(difficulty()) }", "block(POP(PREVRANDAO))"},
    };
    const struct yul_tree *guarded = tree_of("{ function f() { pop(memoryguard(1)) } }", arena);
    const struct yul_tree *unsafe = tree_of("{ unsafeasm() }", arena);

    check_examples(examples, COUNT_OF(examples), describe_tree, arena);
    CU_ASSERT(guarded->has_memory_guard && !guarded->has_unsafe_asm);
    CU_ASSERT(!unsafe->has_memory_guard && unsafe->has_unsafe_asm);
}

static const char *describe_literal(const char *literal, struct arena *arena)
{
    const struct yul_tree *tree = tree_of(arena_printf(arena, "{ pop(%s) }", literal), arena);

    return word_to_hex(tree->words.at[0], ARENA_NEW(arena, char, WORD_HEX_SIZE));
}

static void reads_every_literal(struct arena *arena)
{
    static const struct example examples[] = {
        {"0", "0"},
        {"true", "1"},
        {"false", "0"},
        {"18446744073709551616", "10000000000000000"},
        {"0x" ZEROS_60 ZEROS_60 "aB", "ab"},
        {"0xf000" ZEROS_60, "f000" ZEROS_60},
        {"''", "0"},
        {"hex\"\"", "0"},
        {"\"a'\"", "6127" ZEROS_60},
        {"hex'12_aB'", "12ab" ZEROS_60},
        {"'\\\\\\''", "5c27" ZEROS_60},
        {"'\\\"\\n'", "220a" ZEROS_60},
        {"'\\xfF\\r'", "ff0d" ZEROS_60},
        {"'\\u0041\\t'", "4109" ZEROS_60},
        {"'\\u00e9'", "c3a9" ZEROS_60},
        {"'\\u20ac"
         "0123456789abcdef0123456789abc'",
         "e282ac3031323334353637383961626364656630313233343536373839616263"},
        {"'a\\\nb'", "6162" ZEROS_60},
        {"'a\\\r\nb'", "6162" ZEROS_60},
    };

    check_examples(examples, COUNT_OF(examples), describe_literal, arena);
}

static const char *append_ranges(const char *text, const struct yul_node *node, struct arena *arena)
{
    text = arena_printf(arena, "%s %d:%d:%d", text, (int)node->range.source, (int)node->range.begin,
                        (int)node->range.end);
    for (uint32_t i = 0; i < node->count; i++)
        text = append_ranges(text, &node->children[i], arena);
    return text;
}

/* Parents come before their children. */
static const char *describe_ranges(const char *text, struct arena *arena)
{
    return append_ranges("", tree_of(text, arena)->functions.at[YUL_MAIN].body, arena) + 1;
}

static void gives_source_ranges(struct arena *arena)
{
    static const struct example examples[] = {
        {"{ let a := not(1) a := 2 }",
         "9:0:26 9:2:17 9:6:7 9:11:17 9:15:16 9:18:24 9:18:19 9:23:24"},
        {BYTE_ORDER_MARK "{ /** @src bad */ stop() }", "9:0:26 9:18:24"},
        {FILES "{ pop(/** @src 0:1:2 */ 1) stop() }", "-1:-1:-1 -1:-1:-1 0:1:2 0:1:2"},
        {FILES "{ pop(1 /** @src 2:3:4 */) stop() }", "-1:-1:-1 -1:-1:-1 -1:-1:-1 2:3:4"},
        {FILES "object 'A' { code /// @src 0:1:2\n { /// @src -1:-1:-1\n {} } }", "0:1:2 -1:-1:-1"},
        {FILES "{ /// @src 0:1:2 \"\\\" @src 0:3:4\" x@src 0:5:6 @srcs\n {} }", "-1:-1:-1 0:1:2"},
        {FILES "{ /// @src 0:1:2 'a' @src 2:3:4\n {} }", "-1:-1:-1 2:3:4"},
        {FILES "{ /**\r\n *@src 0:1:2\r\n * \xff\r\n */ // x\r\n {} }", "-1:-1:-1 0:1:2"},
        {FILES "{ // @src 0:1:2\n /* @src 0:1:2 */ //// @src 0:1:2\n {} }", "-1:-1:-1 -1:-1:-1"},
        {FILES "{ /// @@src 0:1:2\n {} }", "-1:-1:-1 -1:-1:-1"},
        /* Only the last documenting comment counts, but adjacent lines are one. */
        {FILES "{ /// @src 0:1:2\r\n\t/// text\r\n {} }", "-1:-1:-1 0:1:2"},
        {FILES "{ /// @src 0:1:2\n\n /// text\n {} }", "-1:-1:-1 -1:-1:-1"},
    };

    check_examples(examples, COUNT_OF(examples), describe_ranges, arena);
}

static void describes_functions(struct arena *arena)
{
    static const char text[] = FILES "{ /// @ast-id 7\n/// @src 2:10:50\n"
                                     "function f(a, b) -> c { /** @src 2:20:30 */ let d }\n"
                                     "/** @ast-id 8 */ stop() function g() {} }";
    const struct yul_tree *tree = tree_of(text, arena);

    CU_ASSERT_EQUAL_FATAL(tree->functions.count, 3);
    const struct yul_function *f = &tree->functions.at[1];
    CU_ASSERT(f->ast_id == 7 && f->range.source == 2 && f->range.begin == 10);
    CU_ASSERT_PTR_EQUAL(text + f->offset, strstr(text, "function f"));
    CU_ASSERT(f->parameter_count == 2 && f->result_count == 1 && f->variable_count == 4);
    CU_ASSERT(f->variables[2].range.end == 50 && f->variables[3].range.end == 30);
    CU_ASSERT_EQUAL(tree->functions.at[2].ast_id, -1);
}

static void refuses_bad_tokens(struct arena *arena)
{
    static const struct example examples[] = {
        {"{\r\n\tlet x = 1\r\n}",
         "t:2:8: unexpected '='; an assignment is written ':='\n   let x = 1\n         ^"},
        {"{ let x:u256 }", "t:1:8: unexpected ':'"},
        {"{ stop(); }", "t:1:9: unexpected ';'"},
        {"{ \xc2\xa0 }", "t:1:3: unexpected byte 0xc2"},
        {"{ // \xe2\x80\xa8 stop()\n }", "t:1:6: unexpected byte 0xe2"},
        /* NOLINTNEXTLINE(misc-misleading-bidirectional): it is the fault under test */
        {"{ /* \xe2\x80\xae */ }", "t:1:3: this comment has unbalanced"},
        {"{ /* \xe2\x80\xae \xe2\x80\xac */ // caf\xe9\n }", "accepted"},
        {"{ pop(0x10000" ZEROS_60 ") }", "t:1:7: this number does not fit in 256 bits"},
        {"{ pop(01) }", "t:1:7: a decimal number cannot start with 0"},
        {"{ pop(0x) }", "t:1:7: '0x' is no number"},
        {"{ pop(0X1) }", "t:1:7: '0X1' is no number"},
        {"{ pop(1_000) }", "t:1:7: '1_000' is no number"},
        {"{ pop(1e3) }", "t:1:7: '1e3' is no number"},
        {"{ pop('" BYTES_32 "!') }", "t:1:7: this string has 33 bytes"},
        {"{ pop('a\n') }", "t:1:7: this string has no closing quote"},
        {"{ pop('\xc3\xa9') }", "t:1:8: a string may hold only printable ASCII"},
        {"{ pop('\\b') }", "t:1:8: unknown escape"},
        {"{ pop('\\x1') }", "t:1:8: unknown escape"},
        {"{ pop(hex'123') }", "t:1:13: expected a pair of hex digits"},
        {"{ pop(hex'_12') }", "t:1:11: expected a pair of hex digits"},
        {"{ pop(hex'12_') }", "t:1:14: expected a pair of hex digits"},
        {FILES "{ /// @src 0:1\n }", "t:2:3: expected '@src file:start:end'"},
        {FILES "{ /// @src 0:1:2147483648\n }", "t:2:3: expected '@src file:start:end'"},
        {FILES "{ /// @src 1:1:2\n }", "t:2:3: the object's @use-src has no file 1"},
        {FILES "{ /// @src 0:1:2 \"a\\\"\n }", "t:2:3: the snippet after this @src has no"},
        {FILES "{ /// @ast-id x\n }", "t:2:3: expected a number"},
    };

    check_verdicts(examples, COUNT_OF(examples), EVM_OSAKA, arena);
}

static void refuses_bad_syntax(struct arena *arena)
{
    static const struct example examples[] = {
        {"{ 1 }", "t:1:3: expected a statement, found '1'"},
        {"{ x }", "t:1:5: expected '(' or ':=', found '}'"},
        {"{ let x x, 1 := 2 }", "t:1:12: expected a variable, found '1'"},
        {"{ let if }", "t:1:7: expected a name, found 'if'"},
        {"{ pop(gas) }", "t:1:10: expected '(' after the name of a builtin function"},
        {"{ pop(1, ) }", "t:1:10: expected an expression, found ')'"},
        {"{ if 1 stop() }", "t:1:8: expected '{', found 'stop'"},
        {"{ function f() -> a, {} }", "t:1:22: expected a name, found '{'"},
        {"{ switch 1 }", "t:1:12: expected 'case' or 'default'"},
        {"{ switch 1 case x {} }", "t:1:17: expected a literal, found 'x'"},
        {"{ switch 1 default {} case 1 {} }", "t:1:23: no case can follow the default"},
        {"{ switch 1 case 0 {} case '' {} }", "t:1:27: the switch already has a case"},
        {"{ break }", "t:1:3: 'break' must be in the body of a loop\n"},
        {"{ for {} 1 {} { for {} 1 { continue } {} } }", "t:1:28: 'continue' must be in the body"},
        {"{ for {} 1 {} { function f() { break } } }", "t:1:32: 'break' must be in the body"},
        {"{ function f() {} leave }", "t:1:19: 'leave' must be inside a function"},
        {"{ for { { function f() {} } } 1 {} {} }", "t:1:11: a function cannot be defined in"},
        {"{ for { for {} 1 { function f() {} } { break } } 1 {} {} }", "accepted"},
    };

    check_verdicts(examples, COUNT_OF(examples), EVM_OSAKA, arena);
}

static void refuses_bad_names(struct arena *arena)
{
    static const struct example examples[] = {
        {"{ let x := x }", "t:1:12: 'x' is not declared at this point"},
        {"{ { let x } x := 1 }", "t:1:13: 'x' is not declared at this point"},
        {"{ for {} 1 { pop(x) } { let x } }", "t:1:18: 'x' is not declared at this point"},
        {"{ let x function f() { pop(x) } }", "t:1:28: 'x' is declared outside this function"},
        {"{ let x\nfunction f(x) {} }", "t:2:12: 'x' is already in scope, from line 1"},
        {"{ { let f }\nfunction f() {} }", "t:1:9: 'f' is already in scope, from line 2"},
        {"{ function f(a) -> a {} }", "t:1:20: 'a' is already in scope"},
        {"{ function f(x) {} let x }", "accepted"},
        {"{ function f() {} f := 1 }", "t:1:19: 'f' is a function, not a variable"},
        {"{ let x x() }", "t:1:9: 'x' is a variable, not a function"},
        {"{ { function f() {} } f() }", "t:1:23: there is no function 'f' in scope"},
        {"{ let add }", "t:1:7: 'add' cannot be a name: it is a builtin"},
        {"{ let dup1 }", "t:1:7: 'dup1' cannot be a name: it is reserved"},
        {"{ function verbatim_01i_0o() {} }",
         "t:1:12: 'verbatim_01i_0o' cannot be a name: it is r"},
        {"{ let a..b }", "t:1:7: 'a..b' cannot be a name"},
        {"{ let a. }", "t:1:7: 'a.' cannot be a name"},
        {"{ pop(pc()) }", "t:1:7: Yul does not allow the instruction 'pc'"},
    };

    check_verdicts(examples, COUNT_OF(examples), EVM_OSAKA, arena);
}

#define WITH_DATA(name)                                                                            \
    "object 'A' { code { pop(datasize('" name "')) } data 'd' '' data '.metadata' '' "             \
    "object 'B' { code {} } }"

static void refuses_bad_calls(struct arena *arena)
{
    static const struct example examples[] = {
        {"{ pop(add(1)) }", "t:1:7: 'add' takes 2 arguments, found 1"},
        {"{ f() function f(a) {} }", "t:1:3: 'f' takes 1 argument, found 0"},
        {"{ pop(datasize()) }", "t:1:7: 'datasize' takes 1 argument, found 0"},
        {"{ gas() }", "t:1:3: 'gas' gives 1 value, which must be assigned or popped"},
        {"{ pop(stop()) }", "t:1:7: expected 1 value, but this gives 0"},
        {"{ let a, b := 1 }", "t:1:15: expected 2 values, but this gives 1"},
        {"{ let a a, a := verbatim_0i_2o('x') }", "t:1:12: 'a' is assigned twice"},
        {"{ let a pop(loadimmutable(a)) }", "t:1:27: expected a string literal as this argument"},
        {"{ pop(linkersymbol('a\\x00')) }", "t:1:20: the name of a library or an immutable cannot"},
        {"{ setimmutable(0, 'a', loadimmutable('b')) }",
         "t:1:38: the code of one object cannot both"},
        {"{ pop(memoryguard(true)) }", "t:1:19: expected a number literal as this argument"},
        {"{ verbatim_0i_0o('') }", "t:1:18: verbatim needs at least one byte"},
        {WITH_DATA("C"), "t:1:34: this object has no object or data of that name"},
        {WITH_DATA("A.B"), "t:1:34: this object has no"},
        {WITH_DATA("B.B"), "t:1:34: this object has no"},
        {WITH_DATA("B."), "t:1:34: this object has no"},
        {WITH_DATA("d.d"), "t:1:34: this object has no"},
        {WITH_DATA(".metadata"), "t:1:34: code cannot refer to an object or data with a dot"},
    };

    check_verdicts(examples, COUNT_OF(examples), EVM_OSAKA, arena);
}

static void follows_the_evm_version(struct arena *arena)
{
    static const struct example london[] = {
        {"{ tstore(0, 0) }",
         "t:1:3: 'tstore' needs EVM version cancun or later, and the target is"},
        {"{ pop(prevrandao()) }", "t:1:7: 'prevrandao' needs EVM version paris or later"},
        {"{ let prevrandao := difficulty() mcopy() function mcopy() {} }", "accepted"},
        {"{ let push0 }", "t:1:7: 'push0' cannot be a name"},
    };
    static const struct example cancun[] = {
        {"{ tstore(prevrandao(), 0) let clz }", "accepted"},
        {"{ function mcopy() {} }", "t:1:12: 'mcopy' cannot be a name"},
        {"{ pop(difficulty()) }", "t:1:7: 'difficulty' is called 'prevrandao' in EVM version"},
    };

    check_verdicts(london, COUNT_OF(london), EVM_LONDON, arena);
    check_verdicts(cancun, COUNT_OF(cancun), EVM_CANCUN, arena);
}

static const char *nested(const char *open, const char *middle, const char *close, size_t depth,
                          struct arena *arena)
{
    return arena_printf(arena, "%s%s%s", repeated(open, depth, arena), middle,
                        repeated(close, depth, arena));
}

static const char *nested_calls(size_t depth, struct arena *arena)
{
    return arena_printf(arena, "{ let x := %s }", nested("not(\n", "0", ")", depth, arena));
}

static void limits_size_and_nesting(struct arena *arena)
{
    const struct example examples[] = {
        {nested("{", "", "}", YUL_MAX_NESTING, arena), "accepted"},
        {nested("{", "", "}", 1000000, arena), "t:1:1201: blocks and calls are nested deeper"},
        {nested_calls(YUL_MAX_NESTING - 1, arena), "accepted"},
        {nested_calls(100000, arena), "t:1200:4: blocks and calls are nested deeper"},
        {nested("{",
                repeated(nested("{", repeated("{}", 1023, arena), "}\n", 1, arena),
                         YUL_MAX_NODES / 1024, arena),
                "}", 1, arena),
         "t:4096:2046: the object's code has more than the limit"},
    };

    check_verdicts(examples, COUNT_OF(examples), EVM_OSAKA, arena);
}

int main(void)
{
    static const struct test tests[] = {
        {"builds statements", builds_statements},
        {"resolves builtins", resolves_builtins},
        {"reads every literal", reads_every_literal},
        {"gives source ranges", gives_source_ranges},
        {"describes functions", describes_functions},
        {"refuses bad tokens", refuses_bad_tokens},
        {"refuses bad syntax", refuses_bad_syntax},
        {"refuses bad names", refuses_bad_names},
        {"refuses bad calls", refuses_bad_calls},
        {"follows the EVM version", follows_the_evm_version},
        {"limits size and nesting", limits_size_and_nesting},
    };

    return run_tests("yul tree", tests, COUNT_OF(tests));
}
