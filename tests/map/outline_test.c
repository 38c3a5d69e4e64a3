/* outline_test.c - the names that the map takes from a source's text and from its AST. */
#include "../harness/unit.h"
#include "map/outline.h"
#include "map/xml.h"
#include "support/text.h"

static const char source[] =
    "\xef\xbb\xbf/* function hidden() { */ abstract contract Pool is Base(1) {\r\n"
    "  mapping(address => uint) public shares; uint fee = 3; string s = \"} function no() {\";\r\n"
    "  function(uint) internal returns (uint) hook;\r\n"
    "  struct Pair { uint left; }\r\n"
    "  function open(uint gone) external virtual;\r\n"
    "  modifier guarded { uint lock = 1; _; }\r\n"
    "  constructor() { fee = 4; }\r\n"
    "  function swap(uint[] calldata path, uint amount) external returns (uint out) {\r\n"
    "    uint256 step = amount * 2; // uint ghost = 0; }\r\n"
    "    for (uint i = 0; i < 3; ++i) out += step;\r\n"
    "    (uint low, uint high) = split(); fee = low; pair.step = high; delete out;\r\n"
    "    assembly (\"memory-safe\") {\r\n"
    "      function twice(a) -> b { b := add(a, a) }\r\n"
    "      let first, second := both() let at := path.offset\r\n"
    "      at := twice(at)\r\n"
    "    }\r\n"
    "    step <<= 1; return gone;\r\n"
    "  }\r\n"
    "}\r\n"
    "function free(uint x) pure { x++; }";

static uint32_t offset_of(const char *text)
{
    const char *found = strstr(source, text);

    CU_ASSERT_PTR_NOT_NULL(found);
    return found == NULL ? 0 : (uint32_t)(found - source);
}

static struct outline scan(struct arena *arena)
{
    struct outline outline = {0};

    outline_text(&outline, blob_of(source), arena);
    finish_outline(&outline, arena);
    return outline;
}

static const char *function_at(const struct outline *outline, uint32_t offset)
{
    const struct scope *scope = function_around(outline, offset, offset + 1);

    return scope == NULL ? "" : scope->full_name;
}

/* Where the variable of a clue is declared, or NO_ID. */
static uint32_t resolve(const struct outline *outline, enum debug_kind kind, uint32_t begin,
                        uint32_t length)
{
    const struct clue clue = {.range = {0, (int32_t)begin, (int32_t)(begin + length)},
                              .kind = kind};
    const struct occurrence *found = variable_of(outline, &clue);

    return found == NULL ? NO_ID : found->begin;
}

static void text_gives_functions(struct arena *arena)
{
    static const char *const expected[][2] = {
        {"hidden", ""},
        {"mapping", "Pool.shares"},
        {"= 3", "Pool.fee"},
        {"no()", "Pool.s"},
        {"function(uint)", "Pool.hook"},
        {"left", ""},
        {"virtual", "Pool.open"},
        {"lock", "Pool.guarded"},
        {"fee = 4", "Pool.constructor"},
        {"function swap", "Pool.swap"},
        {"add(a, a)", "swap.twice"},
        {"let first", "Pool.swap"},
        {"return gone", "Pool.swap"},
        {"x++", "free"},
    };
    const struct outline outline = scan(arena);

    for (size_t i = 0; i < COUNT_OF(expected); i++)
        CU_ASSERT_STRING_EQUAL(function_at(&outline, offset_of(expected[i][0])), expected[i][1]);

    const struct scope *block = assembly_around(&outline, offset_of("add(a"), offset_of("a, a)"));

    CU_ASSERT(block != NULL && block->begin == offset_of("assembly") &&
              block->end == offset_of("\r\n    step <<="));
    CU_ASSERT_PTR_NULL(assembly_around(&outline, offset_of("step <<="), offset_of("<<=")));
}

static void text_gives_variables(struct arena *arena)
{
    static const struct {
        enum debug_kind kind;
        uint32_t length;
        const char *at;
        const char *declared; /* NULL if it names nothing */
    } expected[] = {
        {DEBUG_READ, 6, "amount * 2", "amount) external"},
        {DEBUG_READ, 10, "amount * 2", NULL},
        {DEBUG_READ, 3, "low; pair", "low, uint"},
        {DEBUG_READ, 11, "path.offset", "path, uint"},
        {DEBUG_READ, 1, "a, a)", "a) -> b"},
        {DEBUG_READ, 4, "gone;\r\n  }", "gone;\r\n  }"},
        {DEBUG_WRITE, 25, "uint256 step", "step = amount"},
        {DEBUG_WRITE, 10, "uint i = 0", "i = 0"},
        {DEBUG_WRITE, 3, "++i", "i = 0"},
        {DEBUG_WRITE, 11, "out += step", "out) {"},
        {DEBUG_WRITE, 10, "delete out", "out) {"},
        {DEBUG_WRITE, 10, "step <<= 1", "step = amount"},
        {DEBUG_WRITE, 14, "b := add", "b { b"},
        {DEBUG_WRITE, 21, "let at", "at := path"},
        {DEBUG_WRITE, 15, "at := twice", "at := path"},
        {DEBUG_WRITE, 3, "x++", "x) pure"},
        {DEBUG_WRITE, 9, "fee = low", NULL},
        {DEBUG_WRITE, 16, "pair.step", NULL},
        {DEBUG_WRITE, 31, "(uint low", NULL},
        {DEBUG_WRITE, 27, "let first", NULL},
        {DEBUG_WRITE, 38, "modifier guarded", NULL},
    };
    const struct outline outline = scan(arena);

    for (size_t i = 0; i < COUNT_OF(expected); i++)
        CU_ASSERT_EQUAL(
            resolve(&outline, expected[i].kind, offset_of(expected[i].at), expected[i].length),
            expected[i].declared == NULL ? NO_ID : offset_of(expected[i].declared));
}

static void cut_text_stays_in_range(struct arena *arena)
{
    for (size_t size = 1; size < sizeof source; size++) {
        struct outline outline = {0};

        outline_text(&outline, (struct blob){arena_copy(arena, source, size, 1), size}, arena);
        finish_outline(&outline, arena);
        VEC_EACH (scope, &outline.scopes)
            CU_ASSERT(scope->begin <= scope->end && scope->end <= size);
        VEC_EACH (occurrence, &outline.occurrences)
            CU_ASSERT(occurrence->begin < occurrence->end && occurrence->end <= size);
    }
}

static void ast_gives_the_same(struct arena *arena)
{
    char *json = arena_printf(
        arena, "%s",
        "{'nodes':[{'name':'C','nodeType':'ContractDefinition','src':'0:100:0','nodes':["
        " {'body':{'statements':["
        "   {'declarations':[{'name':'x','nameLocation':'35:1:0','src':'30:6:0',"
        "     'nodeType':'VariableDeclaration','stateVariable':false}],"
        "    'nodeType':'VariableDeclarationStatement','src':'30:10:0'},"
        "   {'leftHandSide':{'name':'x','nodeType':'Identifier','src':'50:1:0'},"
        "    'nodeType':'Assignment','src':'50:6:0'},"
        "   {'declarations':[null,{'name':'y','nodeType':'VariableDeclaration','src':'63:6:0'}],"
        "    'nodeType':'VariableDeclarationStatement','src':'60:16:0'},"
        "   {'subExpression':{'name':'x','nodeType':'Identifier','src':'81:1:0'},"
        "    'nodeType':'UnaryOperation','operator':'~','src':'80:2:0'}]},"
        "  'kind':'constructor','name':'','nodeType':'FunctionDefinition','src':'13:80:0'}]}]}");
    struct outline outline = {0};

    for (char *quote = strchr(json, '\''); quote != NULL; quote = strchr(quote, '\''))
        *quote = '"';
    outline_ast(&outline, blob_of(json), arena);
    finish_outline(&outline, arena);
    CU_ASSERT_STRING_EQUAL(function_at(&outline, 50), "C.constructor");
    CU_ASSERT_STRING_EQUAL(function_at(&outline, 95), "");
    CU_ASSERT_EQUAL(resolve(&outline, DEBUG_WRITE, 30, 10), 35);
    CU_ASSERT_EQUAL(resolve(&outline, DEBUG_WRITE, 50, 6), 35);
    CU_ASSERT_EQUAL(resolve(&outline, DEBUG_READ, 81, 1), 35);
    CU_ASSERT_EQUAL(resolve(&outline, DEBUG_WRITE, 60, 16), NO_ID);
    CU_ASSERT_EQUAL(resolve(&outline, DEBUG_WRITE, 80, 2), NO_ID);
}

static void bytes_that_xml_lacks_keep_their_room(struct arena *arena)
{
    /* A NUL, an escape, a stray continuation, an overlong slash, a surrogate, U+FFFF, a cut one. */
    static const char text[] = "a\0\033\t\r\n\xc3\xa9\xa9\xc0\xaf\xed\xa0\x80\xef\xbf\xbf"
                               "\xf0\x9f\x98\x80\xe2\x82";

    CU_ASSERT_STRING_EQUAL(xml_safe_copy(text, sizeof text - 1, arena),
                           "a??\t\r\n\xc3\xa9?????????\xf0\x9f\x98\x80??");
}

int main(void)
{
    static const struct test tests[] = {
        {"text gives functions", text_gives_functions},
        {"text gives variables", text_gives_variables},
        {"cut text stays in range", cut_text_stays_in_range},
        {"an AST gives the same", ast_gives_the_same},
        {"bytes that XML lacks keep their room", bytes_that_xml_lacks_keep_their_room},
    };

    return run_tests("outline", tests, COUNT_OF(tests));
}
