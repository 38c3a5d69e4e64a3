/* The JSON tree, and how the linker merges units. JSON here is written with ' for ". */
#include "../harness/unit.h"
#include "io/json.h"
#include "read/read.h"

static struct blob quoted(const char *text, struct arena *arena)
{
    char *copy = arena_printf(arena, "%s", text);

    for (char *next = copy; (next = strchr(next, '\'')) != NULL;)
        *next = '"';
    return blob_of(copy);
}

static bool writes(const struct json *value, const char *expected, struct arena *arena)
{
    byte_vec out = {0};

    json_write(arena, value, &out);
    return blob_equal(blob_of_vec(&out), quoted(expected, arena));
}

static bool unfold_root(const struct json *value)
{
    return value->depth == 0;
}

static void folded_values_keep_their_text(struct arena *arena)
{
    const struct blob text = quoted("{'a': [1, {'b': ']'}], 'n': 1e999, 's': '\\u0041\\n'}", arena);
    const struct json *root =
        json_parse("t", text, &(struct json_filter){.unfold = unfold_root}, arena);

    CU_ASSERT(writes(root, "{'a':[1, {'b': ']'}],'n':1e999,'s':'A\\n'}", arena));
    CU_ASSERT(writes(json_parse("t", text, NULL, arena), "{'a':[1,{'b':']'}],'n':1e999,'s':'A\\n'}",
                     arena));
}

static void any_depth_is_written_back(struct arena *arena)
{
    const size_t depth = 5000;
    char *text = ARENA_NEW(arena, char, 2 * depth + 1);

    memset(text, '[', depth);
    memset(text + depth, ']', depth);
    CU_ASSERT(writes(json_parse("t", blob_of(text), NULL, arena), text, arena));
}

static void objects_can_be_edited(struct arena *arena)
{
    struct json *root = json_parse("t", quoted("{'c':1,'b':2,'c':3,'d':{}}", arena), NULL, arena);
    int64_t number = 0;

    CU_ASSERT(json_integer(json_get(root, "b"), &number) && number == 2);
    json_remove(root, "c");
    json_add_number(arena, json_ensure(arena, root, "d", JSON_OBJECT), "x", -5);
    (void)json_ensure(arena, root, "b", JSON_ARRAY);
    (void)json_add(arena, root, "a", JSON_BOOLEAN, "true");
    json_sort(arena, root);
    CU_ASSERT(writes(root, "{'a':true,'b':[],'d':{'x':-5}}", arena));
    CU_ASSERT_PTR_NULL(json_string(json_get(json_get(root, "z"), "z")));
}

static const struct input *read_pair(const char *first, const char *second, struct arena *arena)
{
    const char *text =
        arena_printf(arena, "{'contracts':{'f:A':{'asm':%s},'f:B':{'asm':%s}}}", first, second);

    return read_input("t", quoted(text, arena), arena);
}

static void only_equal_units_merge(struct arena *arena)
{
    static const char *const units[] = {
        "{'.code':[{'name':'PUSH','value':'1'}]}",
        "{'.code':[{'name':'PUSH','value':'2'}]}",
        "{'.code':[{'name':'PUSH','value':'1','begin':4}]}",
        "{'.code':[{'name':'PUSH','value':'1'}],'.auxdata':'00'}",
        "{'.code':[{'name':'PUSH','value':'1'}],'sourceList':['f']}",
        "{'.code':[{'name':'PUSH','value':'1'}],'.data':{'0':{'.code':[]}}}",
        "{'.code':[{'name':'PUSH','value':'1'}],'.data':{'1':{'.code':[]}}}",
        "{'.code':[{'name':'PUSH','value':'1'}],'.data':{'0':{'.code':[{'name':'STOP'}]}}}",
        "{'.code':[{'name':'PUSHLIB','value':'f:L'}]}",
        "{'.code':[{'name':'PUSHLIB','value':'f:M'}]}",
        "{'.code':[{'name':'PUSH data','value':'A'}],'.data':{'0A':'01'}}",
        "{'.code':[{'name':'PUSH data','value':'A'}],'.data':{'0A':'02'}}",
        "{'.code':[{'name':'VERBATIM','value':'01'}]}",
        "{'.code':[{'name':'VERBATIM','value':'02'}]}",
        "{'.code':[{'name':'tag','value':'1'}]}",
        "{'.code':[{'name':'tag','value':'2'}]}",
    };

    for (size_t i = 0; i < COUNT_OF(units); i++) {
        for (size_t j = 0; j < COUNT_OF(units); j++) {
            const struct contract *pair = read_pair(units[i], units[j], arena)->contracts.at;

            CU_ASSERT_EQUAL(pair[0].unit == pair[1].unit, i == j);
        }
    }
}

#define TWO_LABELS "{'.code':[{'name':'tag','value':'7'},{'name':'tag','value':'5'}]}"

/* A embeds B's runtime code as data; B pushes that code's label 5. */
static void a_merged_unit_exports_for_every_parent(struct arena *arena)
{
    const struct input *input =
        read_pair("{'.code':[],'.data':{'1':" TWO_LABELS "}}",
                  "{'.code':[{'name':'PUSH [tag]','value':'18446744073709551621'}],"
                  "'.data':{'0':" TWO_LABELS "}}",
                  arena);
    const struct unit *shared = input->units.at[0];

    CU_ASSERT_EQUAL(input->units.count, 3);
    CU_ASSERT_PTR_EQUAL(input->contracts.at[0].unit->subs.at[0], shared);
    CU_ASSERT_PTR_NULL(input->contracts.at[0].unit->runtime);
    CU_ASSERT_PTR_EQUAL(input->contracts.at[1].unit->runtime, shared);
    CU_ASSERT_STRING_EQUAL(shared->contract, "f:B");
    CU_ASSERT(shared->is_runtime);
    CU_ASSERT(shared->assembly->exported.count == 1 &&
              shared->assembly->label_tags[shared->assembly->exported.at[0]] == 5);
}

int main(void)
{
    static const struct test tests[] = {
        {"folded values keep their text", folded_values_keep_their_text},
        {"any depth is written back", any_depth_is_written_back},
        {"objects can be edited", objects_can_be_edited},
        {"only equal units merge", only_equal_units_merge},
        {"a merged unit exports for every parent", a_merged_unit_exports_for_every_parent},
    };

    return run_tests("read", tests, COUNT_OF(tests));
}
