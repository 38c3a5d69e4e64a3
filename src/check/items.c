/* What can be said of each item without running it. */
#include "check/checker.h"
#include "support/text.h"

static void require_below(const struct checker *checker, uint32_t index, uint32_t count)
{
    if (index >= count)
        check_fail(checker, "it names entry %u of a list of %u", index, count);
}

static void require_reach(const struct checker *checker, uint32_t depth)
{
    const uint32_t reach = checker->program->settings->reach;

    if (depth > reach)
        check_fail(checker, "it reaches %u deep, past the reach of %u", depth, reach);
}

static void check_opcode(const struct checker *checker, const struct item *item)
{
    const enum evm_version version = checker->program->settings->evm_version;

    if (op_table[item->op].name == NULL || (item->op >= OP_PUSH0 && item->op <= OP_PUSH32))
        check_fail(checker, "0x%x is no legal item", item->op);
    if (op_table[item->op].since > version)
        check_fail(checker, "%s lacks this opcode", evm_version_names[version]);
    if (item->op >= OP_DUP1 && item->op <= OP_SWAP16)
        require_reach(checker, 1U + (item->op - OP_DUP1) % EVM_REACH);
    if (item->op == OP_EXCHANGE && !is_exchange(exchange_of(item->arg)))
        check_fail(checker, "these depths have no encoding");
    if (item->op == OP_EXCHANGE)
        require_reach(checker, exchange_of(item->arg).far);
    if (item->op != OP_DUPN && item->op != OP_SWAPN)
        return;
    if (item->arg <= EVM_REACH || item->arg > EVM_EXTENDED_REACH)
        check_fail(checker, "a depth of %u has no encoding", item->arg);
    require_reach(checker, item->arg);
}

static void define_label(struct checker *checker, uint32_t label)
{
    require_below(checker, label, checker->code->assembly.label_count);
    if (checker->label_item[label] != NO_ID)
        check_fail(checker, "item %u defines label %u too", checker->label_item[label], label);
    checker->label_item[label] = checker->item;
}

static void check_table(const struct checker *checker, uint32_t table)
{
    const struct assembly *assembly = &checker->code->assembly;

    require_below(checker, table, assembly->tables.count);
    const id_vec *labels = &assembly->tables.at[table].labels;

    if (labels->count >
        (assembly->tables.at[table].unit == 0 ? TABLE_MAX_WIDE_ENTRIES : TABLE_MAX_ENTRIES))
        check_fail(checker, "its %u labels do not fit a word", labels->count);
    VEC_EACH (label, labels)
        require_below(checker, *label, assembly->label_count);
}

static void check_verbatim(const struct checker *checker, uint32_t index)
{
    const blob_vec *emitted = &checker->code->assembly.verbatims;
    const verbatim_vec *wanted = &checker->program->source.verbatims;

    require_below(checker, index, MIN_OF(emitted->count, wanted->count));
    if (!blob_equal(emitted->at[index], wanted->at[index].bytes))
        check_fail(checker, "its bytes are not the input's");
    if (checker->code->placement == PLACEMENT_RELOCATED)
        check_fail(checker, "its addresses cannot have been relocated");
}

static void check_item(struct checker *checker, const struct item *item)
{
    const struct assembly *assembly = &checker->code->assembly;

    switch (item->op) {
    case ITEM_LABEL:
        define_label(checker, item->arg);
        break;
    case ITEM_PUSH_LABEL:
        require_below(checker, item->arg, assembly->label_count);
        break;
    case ITEM_PUSH:
        require_below(checker, item->arg, assembly->words.count);
        break;
    case ITEM_PUSH_TABLE:
        check_table(checker, item->arg);
        break;
    case ITEM_PUSH_SUB_OFFSET:
    case ITEM_PUSH_SUB_SIZE:
        require_below(checker, item->arg, assembly->unit->subs.count);
        break;
    case ITEM_PUSH_DATA:
        require_below(checker, item->arg, assembly->unit->blobs.count);
        break;
    case ITEM_PUSH_LIBRARY:
    case ITEM_PUSH_IMMUTABLE:
    case ITEM_ASSIGN_IMMUTABLE:
        require_below(checker, item->arg, assembly->unit->names.count);
        break;
    case ITEM_VERBATIM:
        check_verbatim(checker, item->arg);
        break;
    case ITEM_PUSH_PROGRAM_SIZE:
    case ITEM_PUSH_DEPLOY_ADDRESS:
        break;
    default:
        if (item->op > UINT8_MAX)
            check_fail(checker, "it has no place in emitted code");
        check_opcode(checker, item);
    }
}

static bool starts_with_deploy_address(const struct assembly *assembly)
{
    return assembly->items.count > 0 && assembly->items.at[0].op == ITEM_PUSH_DEPLOY_ADDRESS;
}

void check_items(struct checker *checker)
{
    const struct assembly *assembly = &checker->code->assembly;

    checker->label_item = arena_filled(checker->arena, assembly->label_count, NO_ID);
    for (checker->item = 0; checker->item < assembly->items.count; checker->item++) {
        const struct item *item = &assembly->items.at[checker->item];

        check_item(checker, item);
        if (item->role == ROLE_SLOT)
            require_below(checker, item->arg, checker->code->accesses.count);
    }
    checker->item = NO_ID;
    if (checker->program->source.has_deploy_address && !starts_with_deploy_address(assembly))
        check_fail(checker, "PUSHDEPLOYADDRESS is no longer the first instruction");
}
