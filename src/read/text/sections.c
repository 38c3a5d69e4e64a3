/* solc prints a banner for each contract, and a heading above each output that was asked for:
 *
 *   ======= Vault.sol:Vault =======
 *   EVM assembly:
 *   ...
 *   Binary:
 *   ... */
#include "read/text/sections.h"

static const char *const assembly_headings[] = {"EVM assembly:", "Text representation:"};

static const char *const other_headings[] = {
    "Binary:",
    "Binary of the runtime part:",
    "Binary representation:",
    "Contract JSON ABI",
    "Contract Storage Layout:",
    "Contract Transient Storage Layout:",
    "Developer Documentation",
    "Function signatures:",
    "Gas estimation:",
    "IR:",
    "Metadata:",
    "Opcodes:",
    "Optimized IR:",
    "Pretty printed source:",
    "User Documentation",
};

static bool is_one_of(struct blob line, const char *const *headings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (blob_is(line, headings[i]))
            return true;
    return false;
}

bool strip_banner(struct blob *line)
{
    static const char end[] = " =======";
    const size_t length = sizeof end - 1;
    struct blob name = *line;

    if (!blob_skip(&name, "======= ") || name.size <= length ||
        !blob_is(blob_from(name, name.size - length), end))
        return false;
    *line = (struct blob){name.bytes, name.size - length};
    return true;
}

static void end_code(struct section *section, const uint8_t *end)
{
    section->code.size = MIN_OF(section->code.size, (size_t)(end - section->code.bytes));
}

section_vec split_sections(struct blob text, struct arena *arena)
{
    section_vec sections = {0};
    bool is_empty = true; /* the current section, so far */

    VEC_PUSH(arena, &sections, (struct section){.code = text, .line = 1});
    for (uint32_t next_line = 2; text.size > 0; next_line++) {
        struct section *section = &VEC_LAST(&sections);
        struct blob line = blob_take_line(&text);
        const uint8_t *const start = line.bytes;

        if (line.size == 0)
            continue;
        if (*start == ' ') {
            is_empty = false;
        } else if (strip_banner(&line)) {
            end_code(section, start);
            VEC_PUSH(arena, &sections,
                     (struct section){.name = line, .code = text, .line = next_line});
            is_empty = true;
        } else if (!section->has_heading &&
                   is_one_of(line, assembly_headings, COUNT_OF(assembly_headings))) {
            *section = (struct section){section->name, text, next_line, .has_heading = true};
        } else {
            if ((is_empty || section->has_heading) &&
                is_one_of(line, other_headings, COUNT_OF(other_headings))) {
                section->starts_with_other_output = !section->has_heading;
                if (section->has_heading)
                    end_code(section, start);
            }
            is_empty = false;
        }
    }
    return sections;
}
