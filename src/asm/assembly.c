#include "asm/assembly.h"

#include <stdio.h>

/* The mark is a VERBATIM of no bytes, which only PUSHDEPLOYADDRESS may precede. */
bool is_marked_compiled(const struct assembly *assembly)
{
    const item_vec *items = &assembly->items;
    const uint32_t first = items->count > 0 && items->at[0].op == ITEM_PUSH_DEPLOY_ADDRESS;

    return first < items->count && items->at[first].op == ITEM_VERBATIM &&
           assembly->verbatims.at[items->at[first].arg].size == 0;
}

void assembly_fail(const struct assembly *assembly, uint32_t item, struct trap *trap,
                   enum fault fault, const char *format, ...)
{
    const struct item *at = &assembly->items.at[item];
    const struct source_range range = at->range;
    const struct unit *unit = assembly->unit;
    const char *source = unit_source(unit, (uint32_t)range.source);
    char text[TRAP_MESSAGE_SIZE];

    FORMAT_MESSAGE(text, format);
    if (assembly->positions != NULL)
        trap_raise(trap, fault, "%s:%u:%u: %s", unit->path, assembly->positions[item].line,
                   assembly->positions[item].column, text);
    char where[TRAP_MESSAGE_SIZE] = "";
    uint32_t index = item; /* in the JSON, where a label is two items */

    for (uint32_t i = 0; i < item; i++)
        index += assembly->items.at[i].op == ITEM_LABEL;
    if (range.begin >= 0)
        (void)snprintf(where, sizeof where, " at %s bytes %d-%d",
                       source != NULL ? source : "source", range.begin, range.end);
    trap_raise(trap, fault, "%s: %s, %s code, item %u (%s%s): %s", unit->path, unit->contract,
               unit_kind(unit), index, op_table[at->op].name, where, text);
}
