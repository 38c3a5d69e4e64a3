#include "map/sources.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "io/file.h"

enum {
    MAX_SOURCE_BYTES = 1 << 26,
    MAX_APPENDED_DEFINITIONS = 4,
};

struct source_file {
    const char *path;
    struct arena *arena;
    struct blob text;
};

static struct source *source_named(struct sources *sources, const char *name)
{
    const uint32_t id = names_intern(&sources->names, blob_of(name), sources->arena);

    if (id < sources->all.count)
        return sources->all.at[id];

    struct source *source = ARENA_NEW(sources->arena, struct source, 1);

    *source = (struct source){.name = name, .id = NO_ID, .last = NO_PLACE};
    VEC_PUSH(sources->arena, &sources->all, source);
    return source;
}

void start_sources(struct sources *sources, const struct map_request *request, struct arena *arena)
{
    const char *base = request->base_path;
    struct stat status;

    *sources = (struct sources){.request = request, .arena = arena};
    if (base != NULL && (stat(base, &status) != 0 || !S_ISDIR(status.st_mode)))
        VEC_PUSH(arena, &sources->warnings,
                 arena_printf(arena,
                              "the base path %s is no folder, so the map finds no source there",
                              base));
    VEC_EACH (facts, &request->sources)
        source_named(sources, facts->name)->facts = *facts;
}

static struct source *source_by_index(struct sources *sources, const struct unit *input,
                                      uint32_t index)
{
    const char *name = unit_source(input, index);

    return source_named(sources, name != NULL ? name : arena_printf(sources->arena, "#%u", index));
}

void note_ranges(struct sources *sources, const struct assembly *code)
{
    struct source_range previous = NO_RANGE;
    struct source *source = NULL;

    VEC_EACH (item, &code->items) {
        const struct map_place place = place_of_range(item->range);

        if (place.source == NO_ID || ranges_equal(item->range, previous))
            continue;
        if (source == NULL || item->range.source != previous.source)
            source = source_by_index(sources, code->unit, place.source);
        previous = item->range;
        if (source->facts.keccak256 == NULL && source->facts.snippets.count == 0)
            VEC_PUSH(sources->arena, &source->ranges, (struct map_span){place.begin, place.end});
    }
}

const char *source_path(const char *base_path, const char *name, struct arena *arena)
{
    return name[0] == '/' ? name : arena_printf(arena, "%s/%s", base_path, name);
}

/* Whether a name from the input stays under the folder that it is looked up in. */
static bool stays_inside(const char *name)
{
    for (const char *part = name; *part != '\0'; part += strspn(part, "/")) {
        const size_t length = strcspn(part, "/");

        if (length == 2 && part[0] == '.' && part[1] == '.')
            return false;
        part += length;
    }
    return name[0] != '/';
}

static void read_source(void *argument)
{
    struct source_file *file = argument;

    file->text = read_file(file->path, MAX_SOURCE_BYTES, file->arena);
}

static bool has_hash(const struct source *source, struct blob text, struct arena *arena)
{
    return strcasecmp(source->facts.keccak256, hash_text(text.bytes, text.size, arena)) == 0;
}

static bool shows_snippet(struct blob text, const struct snippet *snippet)
{
    struct blob shown = snippet->text;

    if (snippet->begin > snippet->end || snippet->end > text.size)
        return false;
    const struct blob range = {text.bytes + snippet->begin, snippet->end - snippet->begin};
    size_t length = 0;

    while (length < range.size && range.bytes[length] != '\n' && range.bytes[length] != '\r')
        length++;
    if (length > shown.size || memcmp(range.bytes, shown.bytes, length) != 0)
        return false;
    return blob_is(blob_from(shown, length), length < range.size ? "..." : "");
}

static bool splits_word(struct blob text, size_t at)
{
    return at > 0 && at < text.size && isalnum(text.bytes[at - 1]) && isalnum(text.bytes[at]);
}

static bool holds_whole_tokens(struct blob text, struct map_span range)
{
    return range.begin >= range.end ||
           (range.end <= text.size && !isspace(text.bytes[range.begin]) &&
            !isspace(text.bytes[range.end - 1]) && !splits_word(text, range.begin) &&
            !splits_word(text, range.end));
}

/* Without a hash, the evidence is a listing's snippets, or else that each range of the code starts
 * and ends with a token, which an edit that moves the text all but surely spoils. */
static bool fits_code(const struct source *source, struct blob text)
{
    VEC_EACH (snippet, &source->facts.snippets)
        if (!shows_snippet(text, snippet))
            return false;
    VEC_EACH (range, &source->ranges)
        if (!holds_whole_tokens(text, *range))
            return false;
    return true;
}

/* Whether a file is what was compiled, perhaps with more appended after one of its last
 * definitions, as notes or a final line end are. Cuts that off. */
static bool cut_to_compiled(const struct source *source, struct blob *text, struct arena *arena)
{
    uint32_t tries = 0;

    if (source->facts.keccak256 == NULL)
        return fits_code(source, *text);
    if (has_hash(source, *text, arena))
        return true;
    for (size_t end = text->size; end >= 2 && tries < MAX_APPENDED_DEFINITIONS; end--) {
        if (memcmp(text->bytes + end - 2, "\n}", 2) != 0)
            continue;
        tries++;
        for (size_t size = end; size < MIN_OF(text->size, end + sizeof "\r\n"); size++)
            if (has_hash(source, (struct blob){text->bytes, size}, arena)) {
                text->size = size;
                return true;
            }
    }
    return false;
}

/* The text with the other kind of line end, as a checkout on another system has it. */
static struct blob with_other_line_ends(struct blob text, struct arena *arena)
{
    const bool had_returns = text.size > 0 && memchr(text.bytes, '\r', text.size) != NULL;
    uint8_t *bytes = arena_reserve(arena, text.size + 1, 2);
    size_t size = 0;

    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] == '\n' && !had_returns)
            bytes[size++] = '\r';
        if (text.bytes[i] != '\r')
            bytes[size++] = text.bytes[i];
    }
    return (struct blob){bytes, size};
}

/* The input names the files, and their text goes into a map that is passed on. So a file outside
 * the base path is read only if the input knows its hash, and so its content. */
static void find_text(struct sources *sources, struct source *source)
{
    const char *base = sources->request->base_path;
    struct arena *arena = sources->arena;
    struct stat status;

    if (base == NULL || (source->facts.keccak256 == NULL && !stays_inside(source->name)))
        return;

    struct source_file file = {.path = source_path(base, source->name, arena), .arena = arena};

    if (stat(file.path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    if (!trap_run(arena->trap, read_source, &file)) {
        VEC_PUSH(arena, &sources->warnings,
                 arena_printf(arena, "the map leaves out a source: %s", arena->trap->message));
        return;
    }
    if (!cut_to_compiled(source, &file.text, arena)) {
        file.text = with_other_line_ends(file.text, arena);
        if (!cut_to_compiled(source, &file.text, arena)) {
            VEC_PUSH(arena, &sources->warnings,
                     arena_printf(arena,
                                  "%s is not the source that was compiled, so the map "
                                  "does not use it",
                                  file.path));
            return;
        }
    }
    source->facts.text = file.text;
}

static void load(struct sources *sources, struct source *source)
{
    struct arena *arena = sources->arena;

    source->loaded = true;
    if (source->facts.text.bytes == NULL)
        find_text(sources, source);

    const struct blob text = source->facts.text;

    if (source->facts.ast.bytes != NULL)
        outline_ast(&source->outline, source->facts.ast, arena);
    if (text.bytes != NULL && !source->is_yul &&
        source->outline.occurrences.count + source->outline.scopes.count == 0)
        outline_text(&source->outline, text, arena);
    finish_outline(&source->outline, arena);
    if (text.bytes == NULL)
        return;
    VEC_PUSH(arena, &source->lines, 0);
    for (uint32_t i = 0; i < text.size; i++)
        if (text.bytes[i] == '\n')
            VEC_PUSH(arena, &source->lines, i + 1);
}

struct source *source_at(struct sources *sources, const struct unit *input, uint32_t index)
{
    struct source *source = source_by_index(sources, input, index);

    if (!source->loaded && input->own_text.bytes != NULL &&
        index == (uint32_t)input->range.source) {
        source->facts.text = input->own_text;
        source->is_yul = true;
    }
    if (!source->loaded)
        load(sources, source);
    return source;
}

/* Counts on from the last place where it can, so that a very long line stays cheap. */
static void find_line(struct source *source, struct map_place *place)
{
    const uint8_t *text = source->facts.text.bytes;
    const uint32_t line =
        count_up_to(source->lines.at, source->lines.count, sizeof(uint32_t), place->begin);
    const bool resumes = source->last.line == line && source->last.begin <= place->begin;

    place->line = line;
    place->column = resumes ? source->last.column : 1;
    for (uint32_t i = resumes ? source->last.begin : source->lines.at[line - 1]; i < place->begin;
         i++)
        place->column += (text[i] & 0xc0) != 0x80;
    source->last = *place;
}

struct map_place locate(struct sources *sources, struct source *source, struct map_place range,
                        bool lines)
{
    if (source->id == NO_ID) {
        source->id = sources->used.count;
        VEC_PUSH(sources->arena, &sources->used, source);
    }
    range.source = source->id;
    if (lines && source->lines.count > 0 && range.end <= source->facts.text.size)
        find_line(source, &range);
    return range;
}
