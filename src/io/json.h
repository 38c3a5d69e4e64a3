/* json.h - a JSON tree that can be edited and written again. An array or object that nobody needs
 * to look into stays folded, as the text that it was. */
#ifndef EVMSPILL_IO_JSON_H
#define EVMSPILL_IO_JSON_H

#include "io/json_scan.h"

enum {
    JSON_MAX_DEPTH = 100 /* anything deeper stays folded */
};

struct json {
    enum json_kind kind;
    uint32_t depth;  /* 0 for the root */
    const char *key; /* "" for the root and in an array */

    /* A string's content; the source of any other scalar, or of a folded value. A NUL follows it.
     * `bytes` is NULL for an array or object that is not folded. */
    struct blob text;

    struct json *parent, *first, *last, *next;
};

/* Both functions may be NULL. */
struct json_filter {
    void *context;

    /* Whether to build the members of an array or object. */
    bool (*unfold)(const struct json *value);

    /* Sees each scalar and folded value in place, before its text is copied. A value that it takes
     * by returning true is left with no text. */
    bool (*take)(void *context, struct json *value, struct blob text);
};

/* `filter` may be NULL. The tree does not point into `text`. */
struct json *json_parse(const char *path, struct blob text, const struct json_filter *filter,
                        struct arena *arena);

#define JSON_EACH(each, value)                                                                     \
    for (struct json * (each) = json_first(value); (each) != NULL; (each) = (each)->next)

/* These five accept NULL for the value, so that lookups chain. */
struct json *json_first(const struct json *value);
struct json *json_get(const struct json *object, const char *key);
const char *json_string(const struct json *value); /* NULL unless it is a string */
bool json_integer(const struct json *value, int64_t *result);
void json_remove(struct json *object, const char *key);

/* Appends a value to `parent`, or makes a root. `text` is as in struct json, and is not copied. */
struct json *json_add(struct arena *arena, struct json *parent, const char *key,
                      enum json_kind kind, const char *text);
void json_add_number(struct arena *arena, struct json *parent, const char *key, int64_t number);

/* The member `key`. Unless it is there with that kind and not folded, an empty one replaces it. */
struct json *json_ensure(struct arena *arena, struct json *object, const char *key,
                         enum json_kind kind);

/* Puts the members of an object in the order of their keys, as solc writes them. */
void json_sort(struct arena *arena, struct json *object);

/* Compact text with no final line end. */
void json_write(struct arena *arena, const struct json *value, byte_vec *out);

#endif
