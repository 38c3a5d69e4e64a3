/* Deploying and linking write one value into all the holes of one name. So the built code gets the
 * value that the deployed code has in the first, and must then be equal to it byte for byte. */
#include "solc/compare.h"

#include "io/hex_code.h"
#include "unit/bytecode.h"

struct filler {
    struct arena *arena;
    struct blob deployed;
    uint8_t *built;
    string_vec fillings;
};

/* No bytes if the deployed code ends too soon. */
static struct blob note_value(struct filler *filler, const char *name, size_t start, size_t size)
{
    byte_vec digits = {0};

    if (start + size > filler->deployed.size)
        return (struct blob){filler->deployed.bytes, 0};
    const struct blob value = {filler->deployed.bytes + start, size};
    hex_append(filler->arena, &digits, value);
    VEC_PUSH(filler->arena, &filler->fillings,
             arena_printf(filler->arena, "%s = 0x%s", name, text_string(filler->arena, &digits)));
    return value;
}

static size_t field_of(const struct json *place, const char *key)
{
    int64_t number = 0;

    (void)json_integer(json_get(place, key), &number);
    return (size_t)number;
}

static void fill_holes(struct filler *filler, const char *name, const struct json *places)
{
    const struct json *first = json_first(places);
    const struct blob value =
        note_value(filler, name, field_of(first, "start"), field_of(first, "length"));

    JSON_EACH (place, places)
        memcpy(filler->built + field_of(place, "start"), value.bytes, value.size);
}

/* Our own code pushes no other zero so wide. */
static void fill_own_address(struct filler *filler, struct blob object)
{
    const char *digits = blob_chars(object);

    if (strncmp(digits, "73", 2) != 0 || strspn(digits + 2, "0") < 2 * (size_t)ADDRESS_BYTES)
        return;
    const struct blob value = note_value(filler, "its own address", 1, ADDRESS_BYTES);
    memcpy(filler->built + 1, value.bytes, value.size);
}

struct comparison compare_code(const struct json *entry, struct blob deployed, struct arena *arena)
{
    const struct json *code = json_get(json_get(entry, "evm"), "deployedBytecode");
    const struct json *object = json_get(code, "object");
    struct comparison result = {.contract =
                                    arena_printf(arena, "%s:%s", entry->parent->key, entry->key)};

    if (object == NULL || object->text.size == 0)
        return result;
    const struct blob unfilled = decode_hex_code(result.contract, object->text, arena);
    struct filler filler = {arena, deployed,
                            .built = arena_copy(arena, unfilled.bytes, unfilled.size, 1)};

    fill_own_address(&filler, object->text);
    JSON_EACH (immutable, json_get(code, "immutableReferences"))
        fill_holes(&filler, arena_printf(arena, "immutable %s", immutable->key), immutable);
    JSON_EACH (file, json_get(code, "linkReferences"))
        JSON_EACH (library, file)
            fill_holes(&filler, arena_printf(arena, "library %s:%s", file->key, library->key),
                       library);
    result.built = (struct blob){filler.built, unfilled.size};
    result.fillings = filler.fillings;
    while (result.agreed < MIN_OF(unfilled.size, deployed.size) &&
           filler.built[result.agreed] == deployed.bytes[result.agreed])
        result.agreed++;
    return result;
}
