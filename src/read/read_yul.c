/* A text is outlined where it lies. Of each object that equals no earlier one, a copy is kept whose
 * members lead to such copies, so the memory follows the distinct code however often solc embeds
 * it. The walk recurses, no deeper than INPUT_MAX_NESTING. */
#include "read/read_yul.h"

#include "read/text/sections.h"
#include "yul/annotations.h"
#include "yul/build.h"
#include "yul/identity.h"

enum {
    TEXT_PER_OPERATION = 64 /* about how many bytes solc writes for each */
};

#define DEPLOYED_SUFFIX "_deployed"

struct kept {
    struct yul_object object; /* first, so that either leads to the other */
    struct yul_code code;
    struct unit unit;
    uint64_t expanded_size;
    uint32_t height;
};

struct yul_reader {
    struct input *input;
    struct arena *scratch;
    struct table units_by_hash;

    /* Of the text in hand. */
    const char *file;               /* its name as a source, and in the names of its objects */
    const struct yul_source *whole; /* a copy of it, once an object needs that */
    int32_t index;                  /* of the source that it is itself, or -1 */
    size_t counted;                 /* the bytes that `skipped` covers */
    struct text_position skipped;
};

static struct kept *kept_of(const struct yul_object *object)
{
    return (struct kept *)object;
}

/* The folders of a file are left out, or they would show in maps. */
static const char *own_file_name(const struct input *input)
{
    const char *slash = strrchr(input->path, '/');

    return slash != NULL ? slash + 1 : input->path;
}

/* Objects are kept in the order of the text, so each line is counted once. */
static struct text_position skip_to(struct yul_reader *reader, struct blob text, size_t offset)
{
    const struct text_position step =
        blob_position(blob_from(text, reader->counted), offset - reader->counted);

    reader->skipped.column = (step.line == 1 ? reader->skipped.column : 0) + step.column - 1;
    reader->skipped.line += step.line - 1;
    reader->counted = offset;
    return reader->skipped;
}

static const struct yul_source *copy_source(const struct yul_reader *reader,
                                            struct yul_source source)
{
    struct arena *arena = reader->input->arena;

    source.text = blob_copy(arena, source.text);
    source.index = reader->index;
    return arena_copy(arena, &source, 1, sizeof source);
}

/* Without @use-src the ranges count from the start of the text, so all of that is kept. */
static void keep_code(struct yul_reader *reader, struct yul_object *object)
{
    struct yul_source source = *object->source;
    const uint32_t offset = yul_offset(&source, object->code.bytes);

    if (object->files.is_given) {
        source.skipped = skip_to(reader, source.text, offset);
        source.text = object->code;
        object->source = copy_source(reader, source);
        object->code = object->source->text;
        object->offset = 0;
        return;
    }
    if (reader->whole == NULL)
        reader->whole = copy_source(reader, source);
    object->source = reader->whole;
    object->code.bytes = reader->whole->text.bytes + offset;
}

static void name_source(string_vec *sources, int32_t index, const char *name, struct arena *arena)
{
    while (sources->count <= (uint32_t)index)
        VEC_PUSH(arena, sources, NULL);
    sources->at[index] = name;
}

static void keep_files(const struct yul_reader *reader, struct kept *kept)
{
    struct input *input = reader->input;
    const struct yul_file_table given = kept->object.files;
    struct yul_file_table *files = &kept->object.files;

    *files = (struct yul_file_table){.is_given = given.is_given};
    VEC_EACH (file, &given.list) {
        const char *name = arena_string(input->arena, file->name, strlen(file->name));

        table_add(input->arena, &files->by_index, (uint64_t)file->index, files->list.count);
        VEC_PUSH(input->arena, &files->list, (struct yul_file){file->index, name});
        name_source(&input->sources, file->index, name, input->arena);
    }
    if (!given.is_given && reader->index >= 0) {
        name_source(&input->sources, reader->index, reader->file, input->arena);
        kept->unit.own_text = reader->whole->text;
    }
}

/* solc gives the contract's range before the code's brace, or after it. */
static struct source_range range_of(const struct yul_object *object, struct arena *scratch)
{
    struct yul_lexer lexer = {.source = object->source, .arena = scratch, .rest = object->code};
    struct yul_annotation annotation = {.range = NO_RANGE};

    yul_advance(&lexer);
    if (!object->files.is_given)
        return (struct source_range){
            object->source->index, (int32_t)lexer.token.offset,
            (int32_t)yul_offset(object->source, object->code.bytes + object->code.size)};
    yul_read_annotation(&lexer, &object->files, &annotation);
    while (annotation.range.source < 0 && lexer.token.kind == '{') {
        yul_advance(&lexer);
        yul_read_annotation(&lexer, &object->files, &annotation);
    }
    return annotation.range;
}

static bool strip_suffix(struct blob *name, const char *suffix)
{
    const size_t size = strlen(suffix);

    if (name->size < size || !blob_is(blob_from(*name, name->size - size), suffix))
        return false;
    name->size -= size;
    return true;
}

/* "Vault_57", from a file, is file:Vault. NULL for an object that solc did not write. */
static const char *generated_name(const struct kept *kept, struct arena *arena)
{
    const struct yul_file_table *files = &kept->object.files;
    const uint32_t file = kept->unit.range.source >= 0
                              ? table_get(&files->by_index, (uint64_t)kept->unit.range.source)
                              : 0;
    struct blob name = kept->object.name;

    (void)strip_suffix(&name, DEPLOYED_SUFFIX);
    while (name.size > 0 && name.bytes[name.size - 1] >= '0' && name.bytes[name.size - 1] <= '9')
        name.size--;
    if (file >= files->list.count || !strip_suffix(&name, "_"))
        return NULL;
    return arena_printf(arena, "%s:%.*s", files->list.at[file].name, (int)name.size,
                        blob_chars(name));
}

/* As in solc: the object that is named so, or else the only one. */
static const struct yul_member *deployed_member(const struct yul_object *object)
{
    const struct yul_member *only = NULL;
    uint32_t count = 0;

    VEC_EACH (member, &object->members) {
        struct blob name = member->name;

        if (member->object == NULL)
            continue;
        if (strip_suffix(&name, DEPLOYED_SUFFIX) && blob_equal(name, object->name))
            return member;
        only = member;
        count++;
    }
    return count == 1 ? only : NULL;
}

static void place_member(struct kept *kept, const struct yul_member *member, struct arena *arena)
{
    struct unit *unit = &kept->unit;

    if (member == NULL || table_get(&kept->code.places, yul_member_key(member)) != NO_ID)
        return;
    table_add(arena, &kept->code.places, yul_member_key(member),
              member->object != NULL ? unit->subs.count : unit->blobs.count);
    if (member->object == NULL) {
        VEC_PUSH(arena, &unit->blobs, member->data);
        kept->expanded_size += member->data.size;
        return;
    }
    struct kept *sub = kept_of(member->object);
    VEC_PUSH(arena, &unit->subs, &sub->unit);
    kept->expanded_size += sub->expanded_size;
    kept->height = MAX_OF(kept->height, sub->height + 1);
}

/* The code is not parsed yet, so any of its strings may be a path, a library or an immutable. */
static void list_contents(struct kept *kept, const blob_vec *strings, struct arena *arena)
{
    const struct yul_object *object = &kept->object;
    struct unit *unit = &kept->unit;

    place_member(kept, unit->is_runtime ? NULL : deployed_member(object), arena);
    unit->runtime = unit->subs.count > 0 ? unit->subs.at[0] : NULL;
    VEC_EACH (member, &object->members) {
        if (member->object != NULL)
            place_member(kept, member, arena);
        else if (blob_is(member->name, YUL_METADATA_NAME))
            unit->auxdata = member->data;
    }
    kept->code.own_subs = unit->subs.count;
    VEC_EACH (string, strings) {
        place_member(kept, yul_find_member(object, *string), arena);
        if (strlen(blob_chars(*string)) < string->size ||
            names_find(&kept->code.names, *string) != NO_ID)
            continue;
        const struct blob name = blob_copy(arena, *string);
        (void)names_intern(&kept->code.names, name, arena);
        VEC_PUSH(arena, &unit->names, blob_chars(name));
    }
}

static struct kept *keep_object(struct yul_reader *reader, const struct yul_object *object,
                                bool is_runtime, uint32_t depth);

static void keep_members(struct yul_reader *reader, struct kept *kept,
                         const struct yul_object *original, uint32_t depth)
{
    struct arena *arena = reader->input->arena;
    const struct yul_member *deployed = kept->unit.is_runtime ? NULL : deployed_member(original);

    VEC_EACH (member, &original->members) {
        struct yul_member copy = {.name = blob_copy(arena, member->name)};
        struct blob name = member->name;
        const bool is_runtime = member == deployed || strip_suffix(&name, DEPLOYED_SUFFIX);

        if (member->object != NULL)
            copy.object = &keep_object(reader, member->object, is_runtime, depth + 1)->object;
        else
            copy.data = blob_copy(arena, member->data);
        VEC_PUSH(arena, &kept->object.members, copy);
        (void)names_intern(&kept->object.member_names, copy.name, arena);
    }
}

static void check_limits(const struct yul_reader *reader, const struct yul_object *object,
                         uint32_t depth, uint64_t expanded_size)
{
    if (depth > INPUT_MAX_NESTING)
        yul_fail(object->source, object->offset, reader->scratch,
                 "objects nest deeper than the limit of %d", INPUT_MAX_NESTING);
    if (expanded_size > INPUT_MAX_EXPANDED_SIZE)
        yul_fail(object->source, object->offset, reader->scratch,
                 "with what it embeds, this object has more operations and data bytes than the "
                 "limit of %d",
                 INPUT_MAX_EXPANDED_SIZE);
}

static struct kept *find_twin(const struct yul_reader *reader, const struct yul_object *object)
{
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&reader->units_by_hash, object->hash, &cursor)) != NO_ID;)
        if (yul_objects_equal(reader->input->units.at[id]->yul->object, object))
            return kept_of(reader->input->units.at[id]->yul->object);
    return NULL;
}

/* The only object within another may have been met before, as a contract of its own. */
static void name_unit(struct unit *unit, const char *contract)
{
    unit->contract = contract;
    if (unit->runtime != NULL && unit->runtime->is_runtime)
        unit->runtime->contract = contract;
}

static struct kept *start_unit(struct yul_reader *reader, const struct yul_object *object,
                               bool is_runtime)
{
    struct arena *arena = reader->input->arena;
    struct kept *kept = ARENA_NEW(arena, struct kept, 1);

    kept->object = (struct yul_object){.source = object->source,
                                       .offset = object->offset,
                                       .name = blob_copy(arena, object->name),
                                       .files = object->files,
                                       .code = object->code,
                                       .hash = object->hash};
    kept->code.object = &kept->object;
    kept->unit = (struct unit){.path = reader->input->path,
                               .is_runtime = is_runtime,
                               .length = (uint32_t)(object->code.size / TEXT_PER_OPERATION),
                               .yul = &kept->code};
    kept->expanded_size = 1 + kept->unit.length;
    keep_code(reader, &kept->object);
    keep_files(reader, kept);
    kept->unit.range = range_of(&kept->object, reader->scratch);
    kept->unit.contract = generated_name(kept, arena);
    if (kept->unit.contract == NULL)
        kept->unit.contract =
            arena_printf(arena, "%s:%s", reader->file, blob_chars(kept->object.name));
    return kept;
}

static struct kept *keep_object(struct yul_reader *reader, const struct yul_object *object,
                                bool is_runtime, uint32_t depth)
{
    struct input *input = reader->input;
    struct kept *kept = find_twin(reader, object);

    check_limits(reader, object, depth + (kept != NULL ? kept->height : 0), 0);
    if (kept != NULL)
        return kept;
    kept = start_unit(reader, object, is_runtime);
    keep_members(reader, kept, object, depth);
    list_contents(kept, &object->strings, input->arena);
    check_limits(reader, object, depth, kept->expanded_size);
    name_unit(&kept->unit, kept->unit.contract);
    kept->unit.index = input->units.count;
    VEC_PUSH(input->arena, &input->units, &kept->unit);
    if (object->files.is_given)
        table_add(input->arena, &reader->units_by_hash, object->hash, kept->unit.index);
    return kept;
}

static void give_code(struct contract *contract, struct unit *unit)
{
    contract->unit = unit;
    name_unit(unit, contract->name);
}

struct yul_reader *start_yul_reader(struct input *input, struct arena *scratch)
{
    const struct yul_reader reader = {.input = input, .scratch = scratch};

    return arena_copy(scratch, &reader, 1, sizeof reader);
}

/* Yul inside JSON is no file that a range could point into. */
void read_yul_contract(struct yul_reader *reader, struct contract *contract, const char *key,
                       struct blob text)
{
    struct input *input = reader->input;
    const struct arena_mark mark = arena_mark(reader->scratch);
    const struct yul_source source = {
        .path = arena_printf(input->arena, "%s: %s, in its %s", input->path, contract->name, key),
        .text = text,
    };

    if (blob_skip_space(text).size == 0)
        return;
    *reader = (struct yul_reader){input, reader->scratch, reader->units_by_hash, contract->file,
                                  .index = -1};
    const struct yul_object *object = yul_outline(source, reader->scratch).at[0].object;
    if (object != NULL)
        give_code(contract, &keep_object(reader, object, false, 0)->unit);
    arena_release(reader->scratch, mark);
}

void finish_yul_units(struct input *input)
{
    VEC_EACH (unit, &input->units)
        (*unit)->sources = input->sources;
}

/* The first index past those of the files that an object, or one within it, names. */
static int32_t first_free_index(const struct yul_object *object, int32_t index)
{
    VEC_EACH (file, &object->files.list)
        index = MAX_OF(index, file->index + 1);
    VEC_EACH (member, &object->members)
        if (member->object != NULL)
            index = first_free_index(member->object, index);
    return index;
}

void read_yul_text(struct input *input, struct blob text, struct arena *scratch)
{
    const yul_contract_vec contracts =
        yul_outline((struct yul_source){.path = input->path, .text = text}, scratch);
    struct yul_reader reader = {input, scratch, .file = own_file_name(input)};

    input->shape = SHAPE_YUL;
    VEC_EACH (each, &contracts)
        if (each->object != NULL)
            reader.index = first_free_index(each->object, reader.index);
    VEC_EACH (each, &contracts) {
        struct blob banner = each->banner;
        const char *name = strip_banner(&banner) ? blob_chars(blob_copy(scratch, banner)) : NULL;

        if (each->object != NULL) {
            struct unit *unit = &keep_object(&reader, each->object, false, 0)->unit;
            const bool is_whole = name != NULL && strchr(name, ':') != NULL;

            give_code(input_add_contract(input, is_whole ? name : unit->contract), unit);
        } else if (name != NULL) {
            (void)input_add_contract(input, name);
        }
    }
    finish_yul_units(input);
}

void read_yul_object(struct input *input, struct blob text, struct arena *scratch)
{
    const yul_contract_vec contracts =
        yul_outline((struct yul_source){.path = input->path, .text = text}, scratch);

    if (contracts.count != 1 || contracts.at[0].object == NULL)
        trap_raise(scratch->trap, FAULT_INPUT, "%s must hold exactly one object", input->path);
    const struct yul_object *object = contracts.at[0].object;
    struct yul_reader reader = {input, scratch, .file = input->path,
                                .index = first_free_index(object, 0)};
    struct kept *kept = keep_object(&reader, object, false, 0);
    const char *short_name = blob_chars(kept->object.name);
    struct contract *contract =
        input_add_contract(input, arena_printf(scratch, "%s:%s", input->path, short_name));

    contract->file = input->path; /* an object's name may have a colon */
    contract->short_name = short_name;
    input->shape = SHAPE_YUL;
    give_code(contract, &kept->unit);
    finish_yul_units(input);
}
