/* This works on the text, since an AST nests deeper than a tree of ours or YAJL's writer may. */
#include "solc/indent.h"

static size_t token_length(struct blob text)
{
    size_t length = 1;

    if (text.bytes[0] != '"')
        return length;
    while (text.bytes[length] != '"')
        length += text.bytes[length] == '\\' ? 2 : 1;
    return length + 1;
}

static bool opens(uint8_t byte)
{
    return byte == '{' || byte == '[';
}

static bool closes(uint8_t byte)
{
    return byte == '}' || byte == ']';
}

struct blob indent_json(struct blob json, uint32_t width, struct arena *arena)
{
    byte_vec out = {0};
    size_t depth = 0;
    uint8_t previous = 0;

    for (json = blob_skip_space(json); json.size > 0; json = blob_skip_space(json)) {
        const struct blob token = {json.bytes, token_length(json)};
        const uint8_t first = token.bytes[0];

        depth -= closes(first);
        if (previous == ',' || opens(previous) != closes(first)) {
            VEC_PUSH(arena, &out, '\n');
            for (size_t i = 0; i < depth * width; i++)
                VEC_PUSH(arena, &out, ' ');
        }
        text_append(arena, &out, first == ':' ? blob_of(": ") : token);
        depth += opens(first);
        previous = first;
        json = blob_from(json, token.size);
    }
    VEC_PUSH(arena, &out, '\n');
    return blob_of_vec(&out);
}
