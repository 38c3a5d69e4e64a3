/* Code that is not lifted keeps its items, but not their addresses. The premise on labels says that
 * those do not matter. No unit is proved under it that shows otherwise. */
#include "prove/links.h"

static bool depends_on_address(struct blob code)
{
    for (size_t at = 0; at < code.size; at += 1 + op_immediate_size(code.bytes[at]))
        if (code.bytes[at] == OP_JUMP || code.bytes[at] == OP_JUMPI || code.bytes[at] == OP_PC ||
            code.bytes[at] == OP_JUMPDEST)
            return true;
    return false;
}

static bool needs_address(const struct assembly *input, uint32_t index, bool has_bare_jumpdest)
{
    const struct item *item = &input->items.at[index];
    const enum op next = index + 1 < input->items.count ? item[1].op : OP_STOP;

    if (item->op == ITEM_VERBATIM)
        return depends_on_address(input->verbatims.at[item->arg]);
    if (item->op == ITEM_PUSH)
        return has_bare_jumpdest && (next == OP_JUMP || next == OP_JUMPI);
    return item->op == OP_PC && next != OP_POP;
}

struct finding prove_unlifted(const struct assembly *input)
{
    struct finding finding = {
        .premises = PREMISE_LABELS, .step = "expand", .function = NO_ID, .location = NO_ID};
    bool has_bare_jumpdest = false;

    VEC_EACH (item, &input->items)
        has_bare_jumpdest |= item->op == OP_JUMPDEST;
    for (uint32_t i = input->items.count; i-- > 0;)
        if (needs_address(input, i, has_bare_jumpdest)) {
            finding.verdict = VERDICT_UNPROVED;
            finding.reason = "what this item does may depend on where the assembler puts it";
            finding.location = i;
        }
    return finding;
}
