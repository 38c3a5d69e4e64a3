#include "yul/identity.h"

/* A backslash may continue a string, in which the next line's spaces then count. */
static bool may_continue_string(struct blob line)
{
    const size_t line_end = line.size >= 2 && line.bytes[line.size - 2] == '\r' ? 2 : 1;

    return line.size > line_end && line.bytes[line.size - line_end - 1] == '\\';
}

/* Removes a line with its end, and the indentation of the next. */
static struct blob take_line(struct blob *code)
{
    const struct blob text = *code;
    const uint8_t *newline = memchr(text.bytes, '\n', text.size);
    const struct blob line = {text.bytes,
                              newline != NULL ? (size_t)(newline - text.bytes) + 1 : text.size};
    size_t next = line.size;

    if (!may_continue_string(line))
        while (next < text.size && text.bytes[next] == ' ')
            next++;
    *code = blob_from(text, next);
    return line;
}

static uint64_t hash_blob(uint64_t hash, struct blob blob)
{
    return hash_bytes(hash, blob.bytes, blob.size);
}

uint64_t yul_object_hash(const struct yul_object *object)
{
    uint64_t hash = hash_blob(0, object->name);

    if (!object->files.is_given)
        return hash_mix(hash_mix(hash, (uint64_t)object->source->index), object->offset);
    VEC_EACH (file, &object->files.list)
        hash = hash_blob(hash_mix(hash, (uint64_t)file->index), blob_of(file->name));
    for (struct blob code = object->code; code.size > 0;)
        hash = hash_blob(hash, take_line(&code));
    VEC_EACH (member, &object->members)
        hash = member->object != NULL ? hash_mix(hash, member->object->hash)
                                      : hash_blob(hash_blob(hash, member->name), member->data);
    return hash;
}

static bool files_equal(const struct yul_file_table *a, const struct yul_file_table *b)
{
    if (!a->is_given || !b->is_given || a->list.count != b->list.count)
        return false;
    for (uint32_t i = 0; i < a->list.count; i++)
        if (a->list.at[i].index != b->list.at[i].index ||
            strcmp(a->list.at[i].name, b->list.at[i].name) != 0)
            return false;
    return true;
}

static bool code_equal(struct blob a, struct blob b)
{
    while (a.size > 0 && b.size > 0)
        if (!blob_equal(take_line(&a), take_line(&b)))
            return false;
    return a.size == b.size;
}

static bool members_equal(const struct yul_member *a, const struct yul_member *b)
{
    if (a->object != NULL && b->object != NULL)
        return yul_objects_equal(a->object, b->object);
    return a->object == b->object && blob_equal(a->name, b->name) && blob_equal(a->data, b->data);
}

/* It recurses to a depth of YUL_MAX_NESTING. */
bool yul_objects_equal(const struct yul_object *a, const struct yul_object *b)
{
    if (a == b)
        return true;
    if (a->hash != b->hash || !blob_equal(a->name, b->name) ||
        a->members.count != b->members.count || !files_equal(&a->files, &b->files) ||
        !code_equal(a->code, b->code))
        return false;
    for (uint32_t i = 0; i < a->members.count; i++)
        if (!members_equal(&a->members.at[i], &b->members.at[i]))
            return false;
    return true;
}
