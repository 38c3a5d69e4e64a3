/* Recognising Yul, outlining it, and finding the copies of an object. */
#include "reading.h"
#include "yul/identity.h"
#include "yul/recognise.h"

#define FILES "/// @use-src 0:\"a.sol\"\n"

static const char *recognition_of(const char *text, struct arena *arena)
{
    (void)arena;
    return yul_recognise(blob_of(text)) ? "yul" : "other";
}

static void tells_yul_from_other_input(struct arena *arena)
{
    static const struct example examples[] = {
        {"object \"A\" { code {} }", "yul"},
        {BYTE_ORDER_MARK "// c\r\n/* c */ object/**/'A' {", "yul"},
        {"{ let x }", "yul"},
        {"{x:=1}", "yul"},
        {"{{}}", "yul"},
        {"{ }", "yul"},
        {"{ // \"c\"\n stop() }", "yul"},
        {"IR:\n\nIR:\n" FILES "object \"A\" {", "yul"},
        {"Warning: w\n\n======= a:A =======\r\nOptimized IR:\r\nobject \"A\" {", "yul"},
        {"", "other"},
        {"{", "other"},
        {"{}\n", "other"},
        {"{ \"contracts\": {} }", "other"},
        {"{ contracts: {} }", "other"},
        {"mstore(0x40, 0x80)\nsub_0: assembly { stop }", "other"},
        {"object: jump(object)", "other"},
        {"IR:\n  jump(IR)", "other"},
        {"stop /*\nIR:\nobject \"A\" {} */", "other"},
        {"======= a:A =======\nEVM assembly:\n  stop\nIR:\nobject \"A\" {", "other"},
    };

    check_examples(examples, COUNT_OF(examples), recognition_of, arena);
}

static const char *describe_object(const struct yul_object *object, struct arena *arena)
{
    const char *text = arena_printf(arena, "%.*s", SHOWN(object->name));

    VEC_EACH (file, &object->files.list)
        text = arena_printf(arena, "%s %d=%s", text, (int)file->index, file->name);
    text = arena_printf(arena, "%s <%.*s>", text, SHOWN(object->code));
    VEC_EACH (member, &object->members)
        text = member->object != NULL
                   ? arena_printf(arena, "%s (%s)", text, describe_object(member->object, arena))
                   : arena_printf(arena, "%s %.*s=%s", text, SHOWN(member->name),
                                  hex_of(member->data, arena));
    return text;
}

static const char *describe_outline(const char *yul, struct arena *arena)
{
    const yul_contract_vec contracts = outline_of(yul, arena);
    const char *text = "";

    VEC_EACH (contract, &contracts)
        text = arena_printf(arena, "%s%.*s[%s]", text, SHOWN(contract->banner),
                            contract->object ? describe_object(contract->object, arena) : "");
    return text;
}

static void outlines_objects_and_data(struct arena *arena)
{
    static const struct example examples[] = {
        {BYTE_ORDER_MARK " { a } // end", "[object <{ a }>]"},
        {"{ \"}\" '\\'}' /* } */ // }\n { } }", "[object <{ \"}\" '\\'}' /* } */ // }\n { } }>]"},
        {"object 'A' { code /** c */ {} data 'd' 'a\\n' data '.metadata' hex'00_fF' data 'e' '' }",
         "[A </** c */ {}> d=610a .metadata=00ff e=]"},
        {"/// @use-src 3:\"\\xc3\\xa9\", 0 : 'b', 3:'c'\n"
         "object 'A' { code {1} object 'B' { code {2} object 'A' { code {3} } } }",
         "[A 3=c 0=b <{1}> (B <{2}> (A <{3}>))]"},
        {"/** text\r\n * @use-src 0:'a',\r\n * 1:'\\u00e9'\r\n */ object 'A' { code {} }",
         "[A 0=a 1=\xc3\xa9 <{}>]"},
        {"// @use-src 0:'a'\nobject 'A' { code {} }", "[A <{}>]"},
    };

    check_examples(examples, COUNT_OF(examples), describe_outline, arena);
}

static void outlines_what_solc_prints(struct arena *arena)
{
    static const struct example examples[] = {
        {"IR:\n\nIR:\n\n" FILES "object 'A' { code {} }\n\n\nIR:\n\n", "[][A 0=a.sol <{}>][]"},
        {"Optimized IR:\r\nobject 'A' { code {2} }\r\n", "[A <{2}>]"},
        {"IR:\nobject 'A' { code {1} }\nOptimized IR:\nobject 'A' { code {2} }", "[A <{1}>]"},
        {"\n======= a:I =======\nBinary:\n\nIR:\n\n\n======= a:A =======\nBinary:\n00\n"
         "IR:\nobject 'A' { code {} }\n\nContract JSON ABI\n[]\n",
         "======= a:I =======[]======= a:A =======[A <{}>]"},
    };

    check_examples(examples, COUNT_OF(examples), describe_outline, arena);
}

static void refuses_bad_objects(struct arena *arena)
{
    static const struct example examples[] = {
        {"", "t:1:1: expected 'object' or '{', found the end of the text"},
        {"{} {}", "t:1:4: expected the end of the text, found '{'"},
        {"{ { }", "t:1:1: this '{' is never closed"},
        {"{ /* }", "t:1:3: this comment is never closed"},
        {"object A {}", "t:1:8: expected a name in quotes, found 'A'"},
        {"object '' {}", "t:1:8: a name cannot be empty"},
        {"object 'A' {}", "t:1:13: expected 'code', found '}'"},
        {"object 'A' { code {}", "t:1:1: this object lacks a '}'"},
        {"object 'A' { code {} code {} }", "t:1:22: expected 'object', 'data' or '}'"},
        {"object 'A' { code {} data 'd' 1 }", "t:1:31: expected a string or a hex string"},
        {"object 'A' { code {} data 'A' '' }", "t:1:27: the enclosing object has this name"},
        {"object 'A' { code {} data 'd' '' object 'd' {", "t:1:41: the object already has a"},
        {"/// @use-src 0:'a',\n{}", "t:1:1: expected '@use-src"},
        {"/// @use-src 0:'a' 1:'b'\n{}", "t:1:1: expected '@use-src"},
        {"/// @use-src 1048577:'a'\n{}", "t:1:1: the number of a file is above the limit"},
        {"IR:\nobject 'A' { code {} }\n}", "t:3:1: expected one of solc's headings"},
    };

    check_verdicts(examples, COUNT_OF(examples), EVM_OSAKA, arena);
}

static const char *nested_objects(size_t pairs, struct arena *arena)
{
    return arena_printf(arena, "%s%s",
                        repeated("object 'A' { code {}\nobject 'B' { code {}\n", pairs, arena),
                        repeated("}}", pairs, arena));
}

static void limits_the_nesting_of_objects(struct arena *arena)
{
    const struct example examples[] = {
        {nested_objects(YUL_MAX_NESTING / 2, arena), "accepted"},
        {nested_objects(100000, arena), "t:1201:1: objects are nested deeper than the limit"},
    };

    check_verdicts(examples, COUNT_OF(examples), EVM_OSAKA, arena);
}

#define WITH_CODE(code) FILES "object 'A' { code {" code "} }"
#define WITH_MEMBER(member) FILES "object 'A' { code {}\n" member " }"

static void finds_copies(struct arena *arena)
{
    static const struct {
        const char *a;
        const char *b;
        bool are_equal;
    } pairs[] = {
        {WITH_CODE("\n  stop()\n"), "\n\n" WITH_CODE("\n      stop()\n    "), true},
        {WITH_CODE("pop(1)"), WITH_CODE("pop(2)"), false},
        {WITH_CODE("/// @src 0:1:2\n"), WITH_CODE("/// @src 0:1:3\n"), false},
        {WITH_CODE("pop('a\\\n b')"), WITH_CODE("pop('a\\\n  b')"), false},
        {WITH_CODE("pop('a\\\r\n b')"), WITH_CODE("pop('a\\\r\n  b')"), false},
        {WITH_CODE(""), "/// @use-src 0:'b.sol'\nobject 'A' { code {} }", false},
        {WITH_CODE(""), FILES "object 'B' { code {} }", false},
        {WITH_MEMBER("data 'd' 'a'"), WITH_MEMBER("data 'd' hex'61'"), true},
        {WITH_MEMBER("data 'd' 'a'"), WITH_MEMBER("data 'd' 'b'"), false},
        {WITH_MEMBER(FILES "object 'B' {code {}}"), WITH_MEMBER(FILES "object 'B' {code {}}"),
         true},
        {WITH_MEMBER(FILES "object 'B' {code {}}"), WITH_MEMBER("data 'B' ''"), false},
        {"{ stop() }", "{ stop() }", false},
    };

    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const struct yul_object *a = outline_of(pairs[i].a, arena).at[0].object;
        struct yul_object b = *outline_of(pairs[i].b, arena).at[0].object;

        CU_ASSERT_EQUAL(yul_objects_equal(a, &b), pairs[i].are_equal);
        b.hash = a->hash; /* a collision must not matter */
        CU_ASSERT_EQUAL(yul_objects_equal(a, &b), pairs[i].are_equal);
    }
}

int main(void)
{
    static const struct test tests[] = {
        {"tells Yul from other input", tells_yul_from_other_input},
        {"outlines objects and data", outlines_objects_and_data},
        {"outlines what solc prints", outlines_what_solc_prints},
        {"refuses bad objects", refuses_bad_objects},
        {"limits the nesting of objects", limits_the_nesting_of_objects},
        {"finds copies", finds_copies},
    };

    return run_tests("yul outline", tests, COUNT_OF(tests));
}
