#include "inspect/listing.h"

#include <string.h>

#include "inspect/origin.h"
#include "inspect/wording.h"

enum {
    GUTTER = sizeof "12345 | " - 1,
    MAX_LINE = 200, /* bytes of a line that are looked at on each side of a value */
    MIN_NOTE = 44,  /* columns that a note needs beside its carets */
    MAX_CARETS = 40,
    NOTE_INDENT = 4,
    BRIDGED_LINES = 1, /* a gap so small is printed, not elided */
};

/* Bytes of a source, on one line. */
struct stretch {
    const char *begin;
    const char *end;
};

struct listing {
    struct screen *screen;
    const struct account *account;
    uint32_t room;   /* columns for the source */
    uint32_t source; /* of what was printed last, or NO_ID */
    uint32_t line;
    struct stretch shown;
};

static int compare_anchors(const void *left, const void *right)
{
    const struct map_value *first = ((const struct entry *)left)->value;
    const struct map_value *second = ((const struct entry *)right)->value;
    const struct map_place *a = anchor_of(first);
    const struct map_place *b = anchor_of(second);

    if (a->source != b->source)
        return ORDER_OF(a->source, b->source);
    if (a->begin != b->begin)
        return ORDER_OF(a->begin, b->begin);
    return ORDER_OF(first->id, second->id);
}

static void put_gutter(const struct listing *listing, const char *number)
{
    const char *text = arena_printf(listing->screen->arena, "%5s | ", number);

    put_text(listing->screen, STYLE_FAINT, text, strlen(text));
}

static bool continues_character(const char *byte)
{
    return (*byte & 0xc0) == 0x80;
}

/* The part of its line that is printed for a byte: from the line's start if it then fits. */
static struct stretch stretch_around(const struct listing *listing, const char *text,
                                     const char *at)
{
    const char *begin = at;
    const char *end = at;

    while (begin > text && begin[-1] != '\n' && at - begin < MAX_LINE)
        begin--;
    if ((begin > text && begin[-1] != '\n') ||
        text_width(begin, (size_t)(at - begin)) + NOTE_INDENT >= listing->room)
        begin = at - MIN_OF(at - begin, (ptrdiff_t)listing->room / 4);
    while (begin < at && continues_character(begin))
        begin++;
    while (*end != '\0' && *end != '\r' && *end != '\n' &&
           (end - at < MAX_LINE || continues_character(end)))
        end++;
    return (struct stretch){begin,
                            begin + text_fitting(begin, (size_t)(end - begin), listing->room)};
}

static void put_line(struct listing *listing, uint32_t line, const char *text, const char *at)
{
    const struct stretch shown = stretch_around(listing, text, at);

    put_gutter(listing, number_text(listing->screen->arena, line));
    put_text(listing->screen, STYLE_PLAIN, shown.begin, (size_t)(shown.end - shown.begin));
    if (strchr("\r\n", *shown.end) == NULL)
        put_text(listing->screen, STYLE_FAINT, "\u2026", strlen("\u2026"));
    end_line(listing->screen);
    listing->line = line;
    listing->shown = shown;
}

/* Prints the lines after the last one that was printed, as far as they end before `limit`. */
static void put_lines_before(struct listing *listing, const char *text, const char *limit)
{
    while (listing->shown.end < limit) {
        const char *start = memchr(listing->shown.end, '\n', (size_t)(limit - listing->shown.end));

        if (start == NULL || memchr(start + 1, '\n', (size_t)(limit - start - 1)) == NULL)
            return;
        put_line(listing, listing->line + 1, text, start + 1);
    }
}

/* Sees to it that the last line printed shows the start of a place. */
static void reach_place(struct listing *listing, const struct map_place *place, bool whole)
{
    const struct map_source *source = &listing->account->map->sources.at[place->source];
    const char *at = source->text + place->begin;

    if (listing->shown.end == NULL || listing->source != place->source) {
        PUT_PARAGRAPH(listing->screen, STYLE_FAINT, GUTTER - strlen("--> "), "--> %s",
                      source->name);
    } else if (at >= listing->shown.begin && at < listing->shown.end) {
        return;
    } else if (whole || place->line <= listing->line + BRIDGED_LINES + 1) {
        put_lines_before(listing, source->text, at);
    } else {
        put_gutter(listing, "...");
        end_line(listing->screen);
    }
    listing->source = place->source;
    put_line(listing, place->line, source->text, at);
}

/* Prints each line of a text under the source, at a column of that. */
static void put_note_lines(const struct listing *listing, enum style style, uint32_t column,
                           const char *text)
{
    while (*text != '\0') {
        put_gutter(listing, "");
        put_spaces(listing->screen, column);
        text = put_words(listing->screen, style, GUTTER + column, text);
    }
}

static void put_note(const struct listing *listing, const struct entry *entry, const char *at)
{
    struct screen *screen = listing->screen;
    const struct map_place *place = anchor_of(entry->value);
    const char *reason = value_reason(listing->account, entry->value);
    const char *note =
        arena_printf(screen->arena, "%s: %s", value_names(listing->account, entry->value),
                     value_cost(listing->account, entry));
    const struct stretch shown = listing->shown;
    const uint32_t before = text_width(shown.begin, (size_t)(at - shown.begin));
    const size_t marked = MIN_OF(place->end - place->begin, (size_t)MAX_OF(shown.end - at, 0));
    const uint32_t carets = MAX_OF(MIN_OF(text_width(at, marked), (uint32_t)MAX_CARETS), 1U);
    uint32_t column = before + carets + 1;

    put_gutter(listing, "");
    put_spaces(screen, before);
    put_text(screen, STYLE_MARK, memset(arena_reserve(screen->arena, carets, 1), '^', carets),
             carets);
    put_spaces(screen, 1);
    if (column + MIN_NOTE <= listing->room) {
        note = put_words(screen, STYLE_MARK, GUTTER + column, note);
    } else {
        end_line(screen);
        column = NOTE_INDENT;
    }
    put_note_lines(listing, STYLE_MARK, column, note);
    if (reason != NULL)
        put_note_lines(listing, STYLE_FAINT, column, reason);
}

static void put_bare_note(const struct listing *listing, const struct entry *entry)
{
    const struct account *account = listing->account;
    const char *reason = value_reason(account, entry->value);
    const char *origin = origin_of(account, entry->value).text;

    PUT_PARAGRAPH(listing->screen, STYLE_MARK, NOTE_INDENT, "%s at %s: %s",
                  value_names(account, entry->value), place_text(account, anchor_of(entry->value)),
                  value_cost(account, entry));
    if (reason != NULL)
        PUT_PARAGRAPH(listing->screen, STYLE_FAINT, NOTE_INDENT + 2, "%s", reason);
    if (origin != NULL)
        PUT_PARAGRAPH(listing->screen, STYLE_FAINT, NOTE_INDENT + 2, "%s", origin);
}

static bool is_printable(const struct account *account, const struct map_place *place)
{
    return text_at(account, place) != NULL && place->line != NO_ID;
}

/* The definition of the function that a place lies in, if the map has its range. */
static const struct map_place *definition_around(const struct account *account,
                                                 const struct map_place *place)
{
    VEC_EACH (function, &account->unit->functions)
        if (function->id != 0 && place_holds(&function->place, place) &&
            is_printable(account, &function->place))
            return &function->place;
    VEC_EACH (external, &account->unit->externals)
        if (place_holds(&external->place, place) && is_printable(account, &external->place))
            return &external->place;
    return NULL;
}

static void put_rest(struct listing *listing, const struct map_place *definition)
{
    const char *text = listing->account->map->sources.at[definition->source].text;
    const char *last = text + MAX_OF(definition->end, 1U) - 1;

    if (listing->shown.end == NULL || listing->source != definition->source ||
        last <= listing->shown.end ||
        memchr(listing->shown.end, '\n', (size_t)(last - listing->shown.end)) == NULL)
        return;
    put_lines_before(listing, text, last);
    put_line(listing, listing->line + 1, text, last);
}

void put_listing(struct screen *screen, const struct account *account, const struct group *group,
                 bool whole)
{
    struct listing listing = {
        .screen = screen,
        .account = account,
        .room = MAX_OF(MIN_OF(screen->width, (uint32_t)MAX_LINE), (uint32_t)MIN_NOTE) - GUTTER - 1,
        .source = NO_ID,
    };
    entry_vec entries = group->entries;

    entries.at = arena_copy(screen->arena, entries.at, entries.count, sizeof *entries.at);
    VEC_SORT(&entries, compare_anchors);

    const struct map_place *definition =
        whole ? definition_around(account, anchor_of(entries.at[0].value)) : NULL;

    if (definition != NULL)
        reach_place(&listing, definition, whole);
    VEC_EACH (entry, &entries) {
        const struct map_place *place = anchor_of(entry->value);

        if (is_printable(account, place)) {
            reach_place(&listing, place, whole);
            put_note(&listing, entry, text_at(account, place));
        }
    }
    if (definition != NULL)
        put_rest(&listing, definition);
    VEC_EACH (entry, &entries)
        if (!is_printable(account, anchor_of(entry->value)))
            put_bare_note(&listing, entry);
}
