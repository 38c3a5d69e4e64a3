/* Branch relaxation. A push of a position starts at its least width and is widened when its value
 * outgrows it, until nothing moves. Widths never shrink, so this finds the shortest layout. The
 * padding before an aligned label may shrink, but never moves that label back.
 *
 * One function, emit_item(), both measures and writes, so the two cannot disagree. */
#include "assemble/assemble.h"

#include <string.h>

#include "assemble/stamp.h"
#include "support/names.h"

enum {
    /* Real code settles in a few rounds. After this many, pushes get room to spare, which doubles
     * with each round, so that no input can make the layout quadratic. */
    EXACT_ROUNDS = 16,
    DEEP_IMMEDIATE_BIAS = 111, /* of EIP-8024 */
    EXCHANGE_IMMEDIATE_MASK = 143,
    MAX_BYTECODE_BYTES = 1 << 30
};

struct assembler {
    const struct assembly *assembly;
    const struct bytecode *const *subs;
    const struct settings *settings;
    struct arena *arena;
    struct bytecode *result;

    id_vec references;   /* the items that push a position */
    uint32_t *sizes;     /* by item */
    uint32_t *units;     /* by label: what its address must be a multiple of, if not 0 */
    uint32_t *sub_at;    /* by sub-assembly: its offset in the tail, or NO_ID if it is left out */
    uint32_t *blob_at;   /* by blob: likewise */
    id_vec *holes;       /* by name: the offsets of that immutable in the code that is deployed */
    byte_vec tail;       /* all that follows the code */
    hole_vec tail_holes; /* the libraries there */

    uint8_t *out; /* NULL while measuring */
    uint64_t pc;
};

static void put_bytes(struct assembler *as, const uint8_t *bytes, size_t size)
{
    if (as->out != NULL && size > 0)
        memcpy(as->out + as->pc, bytes, size);
    as->pc += size;
}

static void put_byte(struct assembler *as, unsigned byte)
{
    if (as->out != NULL)
        as->out[as->pc] = (uint8_t)byte;
    as->pc++;
}

static void put_push(struct assembler *as, word number, unsigned width)
{
    uint8_t bytes[WORD_BYTES];

    if (as->out != NULL)
        word_to_bytes(number, bytes);
    put_byte(as, OP_PUSH0 + width);
    put_bytes(as, bytes + WORD_BYTES - width, width);
}

static unsigned least_width(const struct assembler *as, word number)
{
    const unsigned width = word_byte_length(number);

    return width == 0 && as->settings->evm_version < EVM_SHANGHAI ? 1 : width;
}

static void put_number(struct assembler *as, word number)
{
    put_push(as, number, least_width(as, number));
}

static void put_hole(struct assembler *as, hole_vec *holes, uint32_t name, unsigned width)
{
    if (as->out != NULL)
        VEC_PUSH(as->arena, holes,
                 (struct hole){(uint32_t)as->pc + 1, as->assembly->unit->names.at[name]});
    put_push(as, word_of(0), width);
}

static bool is_reference(enum op op)
{
    return op == ITEM_PUSH_LABEL || op == ITEM_PUSH_ERROR_LABEL || op == ITEM_PUSH_TABLE ||
           op == ITEM_PUSH_SUB_OFFSET || op == ITEM_PUSH_DATA || op == ITEM_PUSH_PROGRAM_SIZE;
}

static word pack_table(const struct assembler *as, const struct label_table *table)
{
    word packed = word_of(0);

    for (uint32_t i = 0; i < table->labels.count; i++) {
        const uint32_t address = as->result->label_pc[table->labels.at[i]];

        packed = word_or(packed, table->unit == 0 ? word_shl(word_of(address), i * TABLE_ENTRY_BITS)
                                                  : word_shl(word_of(address / table->unit),
                                                             8 * (WORD_BYTES - 1 - i)));
    }
    return packed;
}

static bool may_start_with_jumpdest(const struct assembly *assembly)
{
    const enum op first = assembly->items.at[0].op;

    return first == ITEM_LABEL || first == OP_JUMPDEST || first == ITEM_VERBATIM ||
           first == ITEM_UNSAFEASM;
}

/* What a reference pushes in the present layout. */
static word position_of(const struct assembler *as, const struct item *item)
{
    const uint64_t code_size = as->result->item_pc[as->assembly->items.count];

    switch (item->op) {
    case ITEM_PUSH_LABEL:
        return word_of(as->result->label_pc[item->arg]);
    case ITEM_PUSH_ERROR_LABEL:
        return word_of(may_start_with_jumpdest(as->assembly) ? code_size : 0);
    case ITEM_PUSH_TABLE:
        return pack_table(as, &as->assembly->tables.at[item->arg]);
    case ITEM_PUSH_SUB_OFFSET:
        return word_of(code_size + as->sub_at[item->arg]);
    case ITEM_PUSH_DATA:
        return word_of(code_size + as->blob_at[item->arg]);
    default:
        return word_of(code_size + as->tail.count);
    }
}

/* Whether an item pushes the base of an ASSIGNIMMUTABLE, which then adds it in advance. */
static bool is_folded_base(const struct assembly *assembly, uint32_t index)
{
    return index + 1 < assembly->items.count && assembly->items.at[index].op == ITEM_PUSH &&
           assembly->items.at[index + 1].op == ITEM_ASSIGN_IMMUTABLE;
}

/* The stack holds the value alone. */
static void assign_at_constant(struct assembler *as, const id_vec *holes, word base)
{
    if (holes->count == 0)
        put_byte(as, OP_POP);
    for (uint32_t i = 0; i < holes->count; i++) {
        if (i + 1 < holes->count)
            put_byte(as, OP_DUP1);
        put_number(as, word_add(base, word_of(holes->at[i])));
        put_byte(as, OP_MSTORE);
    }
}

/* The base, on top of the value, steps from hole to hole: a distance is shorter than an offset. */
static void assign_at_base(struct assembler *as, const id_vec *holes)
{
    if (holes->count == 0) {
        put_byte(as, OP_POP);
        put_byte(as, OP_POP);
    }
    for (uint32_t i = 0; i < holes->count; i++) {
        put_number(as, word_of(holes->at[i] - (i > 0 ? holes->at[i - 1] : 0)));
        put_byte(as, OP_ADD);
        if (i + 1 < holes->count) {
            put_byte(as, OP_DUP2);
            put_byte(as, OP_DUP2);
        }
        put_byte(as, OP_MSTORE);
    }
}

static void emit_assignment(struct assembler *as, uint32_t index)
{
    const struct assembly *assembly = as->assembly;
    const id_vec *holes = &as->holes[assembly->items.at[index].arg];

    if (index > 0 && is_folded_base(assembly, index - 1))
        assign_at_constant(as, holes, assembly->words.at[assembly->items.at[index - 1].arg]);
    else
        assign_at_base(as, holes);
}

static unsigned exchange_immediate(struct exchange_depths depths)
{
    const uint32_t nibbles = depths.far <= EVM_REACH
                                 ? (depths.near - 1) << 4 | (depths.far - 1)
                                 : (EVM_EXCHANGE_SUM - 1 - depths.far) << 4 | (depths.near - 1);

    return nibbles ^ EXCHANGE_IMMEDIATE_MASK;
}

static void emit_opcode(struct assembler *as, uint32_t index)
{
    const struct item *item = &as->assembly->items.at[index];

    if (item->op > UINT8_MAX)
        assembly_fail(as->assembly, index, as->arena->trap, FAULT_INPUT,
                      "%s has no opcode, so this code cannot be assembled as it stands",
                      op_table[item->op].name);
    put_byte(as, item->op);
    if (item->op == OP_DUPN || item->op == OP_SWAPN)
        put_byte(as, item->arg + DEEP_IMMEDIATE_BIAS);
    else if (item->op == OP_EXCHANGE)
        put_byte(as, exchange_immediate(exchange_of(item->arg)));
}

/* Tools that look for selectors pass over a PUSH0. Optimised code compares nothing else with it. */
static bool is_zero_selector(const struct assembly *assembly, uint32_t index)
{
    const struct item *items = &assembly->items.at[index];

    return index + 3 < assembly->items.count && items[1].op == OP_EQ &&
           items[2].op == ITEM_PUSH_LABEL && items[3].op == OP_JUMPI &&
           word_is(assembly->words.at[items->arg], 0);
}

/* Any item but a reference. */
static void emit_item(struct assembler *as, uint32_t index)
{
    const struct assembly *assembly = as->assembly;
    const struct item *item = &assembly->items.at[index];

    switch (item->op) {
    case ITEM_LABEL:
        while (as->pc < as->result->label_pc[item->arg])
            put_byte(as, OP_JUMPDEST);
        put_byte(as, OP_JUMPDEST);
        break;
    case ITEM_PUSH:
        if (is_zero_selector(assembly, index))
            put_push(as, word_of(0), 1);
        else if (!is_folded_base(assembly, index))
            put_number(as, assembly->words.at[item->arg]);
        break;
    case ITEM_PUSH_SUB_LABEL: {
        const struct sub_label target = assembly->sub_labels.at[item->arg];

        put_number(as, word_of(as->subs[target.sub]->label_values[target.label]));
        break;
    }
    case ITEM_PUSH_SUB_SIZE:
        put_number(as, word_of(as->subs[item->arg]->bytes.count));
        break;
    case ITEM_PUSH_LIBRARY:
        put_hole(as, &as->result->libraries, item->arg, ADDRESS_BYTES);
        break;
    case ITEM_PUSH_IMMUTABLE:
        put_hole(as, &as->result->immutables, item->arg, WORD_BYTES);
        break;
    case ITEM_PUSH_DEPLOY_ADDRESS:
        put_push(as, word_of(0), ADDRESS_BYTES);
        break;
    case ITEM_ASSIGN_IMMUTABLE:
        emit_assignment(as, index);
        break;
    case ITEM_VERBATIM:
        put_bytes(as, assembly->verbatims.at[item->arg].bytes,
                  assembly->verbatims.at[item->arg].size);
        break;
    case ITEM_MEMORYGUARD:
    case ITEM_UNSAFEASM:
        break;
    default:
        emit_opcode(as, index);
    }
}

static void require_size(const struct assembler *as, uint64_t size)
{
    if (size > MAX_BYTECODE_BYTES)
        trap_raise(as->arena->trap, FAULT_INPUT,
                   "%s: %s: the bytecode passes the limit of %d bytes", as->assembly->unit->path,
                   as->assembly->unit->contract, MAX_BYTECODE_BYTES);
}

/* Returns where the bytes start. */
static uint32_t extend_tail(struct assembler *as, const uint8_t *bytes, size_t size)
{
    const uint32_t start = as->tail.count;

    require_size(as, start + size);
    VEC_RESERVE(as->arena, &as->tail, start + size);
    if (size > 0)
        memcpy(as->tail.at + start, bytes, size);
    as->tail.count += (uint32_t)size;
    return start;
}

/* A unit that several indices name is embedded once. */
static void embed_subs(struct assembler *as)
{
    struct table embedded = {0};

    for (uint32_t i = 0; i < as->assembly->unit->subs.count; i++) {
        if (as->sub_at[i] == NO_ID)
            continue;
        const struct bytecode *sub = as->subs[i];
        as->sub_at[i] = table_get(&embedded, (uintptr_t)sub);
        if (as->sub_at[i] != NO_ID)
            continue;
        as->sub_at[i] = extend_tail(as, sub->bytes.at, sub->bytes.count);
        table_add(as->arena, &embedded, (uintptr_t)sub, as->sub_at[i]);
        VEC_EACH (hole, &sub->libraries)
            VEC_PUSH(as->arena, &as->tail_holes,
                     (struct hole){as->sub_at[i] + hole->offset, hole->name});
    }
}

/* The parent of compiled code has the size of that code in its numbers, so no mark may be added. */
static struct blob stamped_auxdata(const struct assembler *as)
{
    const struct unit *unit = as->assembly->unit;

    if (is_marked_compiled(as->assembly) && is_bare_trailer(unit->auxdata))
        trap_raise(as->arena->trap, FAULT_INPUT,
                   "%s: %s: this compiled code lacks evmspill's mark, as in a listing that release "
                   "0.1.0 wrote; compile its source again",
                   unit->path, unit->contract);
    return stamp_auxdata(unit->auxdata, as->settings, as->arena);
}

/* Hardhat knows a contract whose metadata has changed only if its code ends with REVERT, INVALID.
 * A REVERT can be added where the code does not run on. */
static bool wants_final_revert(const struct assembly *assembly, struct blob auxdata)
{
    const enum op last = assembly->items.count > 0 ? VEC_LAST(&assembly->items).op : OP_REVERT;

    return find_trailer(auxdata).size > 0 && last != OP_REVERT &&
           (last == OP_JUMP || op_has(last, TRAIT_HALTS));
}

static void build_tail(struct assembler *as)
{
    const struct assembly *assembly = as->assembly;
    const struct blob auxdata = stamped_auxdata(as);

    as->sub_at = arena_filled(as->arena, assembly->unit->subs.count, NO_ID);
    as->blob_at = arena_filled(as->arena, assembly->unit->blobs.count, NO_ID);
    VEC_EACH (index, &as->references) {
        const struct item *item = &assembly->items.at[*index];

        if (item->op == ITEM_PUSH_SUB_OFFSET)
            as->sub_at[item->arg] = 0;
        else if (item->op == ITEM_PUSH_DATA)
            as->blob_at[item->arg] = 0;
    }
    if (wants_final_revert(assembly, auxdata))
        VEC_PUSH(as->arena, &as->tail, OP_REVERT);
    if (assembly->unit->subs.count > 0 || assembly->unit->blobs.count > 0 || auxdata.size > 0)
        VEC_PUSH(as->arena, &as->tail, OP_INVALID);
    embed_subs(as);
    for (uint32_t i = 0; i < assembly->unit->blobs.count; i++)
        if (as->blob_at[i] != NO_ID)
            as->blob_at[i] = extend_tail(as, assembly->unit->blobs.at[i].bytes,
                                         assembly->unit->blobs.at[i].size);
    extend_tail(as, auxdata.bytes, auxdata.size);
    as->result->auxdata_size = (uint32_t)auxdata.size;
}

/* Only runtime code has immutables, and a creation code has one runtime. */
static void find_holes(struct assembler *as)
{
    const string_vec *names = &as->assembly->unit->names;
    struct names index = {0};
    uint32_t sub = 0;

    as->holes = ARENA_NEW(as->arena, id_vec, names->count);
    while (sub < as->assembly->unit->subs.count && as->subs[sub]->immutables.count == 0)
        sub++;
    if (sub == as->assembly->unit->subs.count)
        return;
    for (uint32_t i = 0; i < names->count; i++)
        (void)names_intern(&index, blob_of(names->at[i]), as->arena);
    VEC_EACH (hole, &as->subs[sub]->immutables) {
        const uint32_t name = names_find(&index, blob_of(hole->name));

        if (name != NO_ID)
            VEC_PUSH(as->arena, &as->holes[name], hole->offset);
    }
}

static void measure(struct assembler *as)
{
    const item_vec *items = &as->assembly->items;

    as->sizes = arena_reserve(as->arena, items->count, sizeof *as->sizes);
    for (uint32_t i = 0; i < items->count; i++) {
        const uint64_t start = as->pc;

        if (is_reference(items->at[i].op)) {
            VEC_PUSH(as->arena, &as->references, i);
            put_number(as, word_of(0));
        } else {
            emit_item(as, i);
        }
        require_size(as, as->pc);
        as->sizes[i] = (uint32_t)(as->pc - start);
    }
}

static void find_units(struct assembler *as)
{
    as->units = ARENA_NEW(as->arena, uint32_t, as->assembly->label_count);
    VEC_EACH (table, &as->assembly->tables)
        VEC_EACH (label, &table->labels)
            as->units[*label] = MAX_OF(as->units[*label], table->unit);
}

static void lay_out(struct assembler *as)
{
    const item_vec *items = &as->assembly->items;
    uint64_t pc = 0;

    for (uint32_t i = 0; i < items->count; i++) {
        as->result->item_pc[i] = (uint32_t)pc;
        if (items->at[i].op == ITEM_LABEL) {
            const uint64_t unit = MAX_OF(as->units[items->at[i].arg], 1U);

            pc = (pc + unit - 1) & ~(unit - 1);
            as->result->label_pc[items->at[i].arg] = (uint32_t)pc;
        }
        pc += as->sizes[i];
    }
    require_size(as, pc + as->tail.count);
    as->result->item_pc[items->count] = (uint32_t)pc;
}

/* Returns whether any push was too narrow. */
static bool widen(struct assembler *as, uint64_t spare)
{
    bool moved = false;

    VEC_EACH (index, &as->references) {
        const word position = position_of(as, &as->assembly->items.at[*index]);
        const uint32_t size = 1 + least_width(as, word_add(position, word_of(spare)));

        if (size > as->sizes[*index]) {
            as->sizes[*index] = size;
            moved = true;
        }
    }
    return moved;
}

static void relax(struct assembler *as)
{
    uint64_t spare = 0;

    lay_out(as);
    for (uint32_t round = 1; widen(as, spare); round++) {
        lay_out(as);
        if (round >= EXACT_ROUNDS)
            spare = MIN_OF(2 * spare + 1, MAX_BYTECODE_BYTES);
    }
}

static bool tables_fit(const struct assembler *as)
{
    VEC_EACH (table, &as->assembly->tables)
        VEC_EACH (label, &table->labels)
            if (as->result->label_pc[*label] >=
                (table->unit == 0 ? 1U << TABLE_ENTRY_BITS : table->unit << 8))
                return false;
    return true;
}

static void write_bytes(struct assembler *as)
{
    const item_vec *items = &as->assembly->items;
    struct bytecode *result = as->result;
    const uint32_t code_size = result->item_pc[items->count];
    const uint32_t size = code_size + as->tail.count;

    as->out = arena_reserve(as->arena, size, 1);
    as->pc = 0;
    for (uint32_t i = 0; i < items->count; i++) {
        if (is_reference(items->at[i].op))
            put_push(as, position_of(as, &items->at[i]), as->sizes[i] - 1);
        else
            emit_item(as, i);
    }
    put_bytes(as, as->tail.at, as->tail.count);
    VEC_EACH (hole, &as->tail_holes)
        VEC_PUSH(as->arena, &result->libraries,
                 (struct hole){code_size + hole->offset, hole->name});
    result->bytes = (byte_vec){as->out, size, size};
}

void require_opcodes(const struct assembly *assembly, enum evm_version evm_version,
                     struct trap *trap)
{
    for (uint32_t i = 0; i < assembly->items.count; i++) {
        const struct op_info *info = &op_table[assembly->items.at[i].op];

        if (info->since > evm_version)
            assembly_fail(assembly, i, trap, FAULT_INPUT,
                          "%s needs EVM version %s or later, not %s", info->name,
                          evm_version_names[info->since], evm_version_names[evm_version]);
    }
}

bool assemble(const struct assembly *assembly, const struct bytecode *const *subs,
              const struct settings *settings, struct arena *arena, struct bytecode *result)
{
    struct assembler as = {
        .assembly = assembly,
        .subs = subs,
        .settings = settings,
        .arena = arena,
        .result = result,
    };

    *result = (struct bytecode){
        .item_pc = ARENA_NEW(arena, uint32_t, (size_t)assembly->items.count + 1),
        .label_pc = ARENA_NEW(arena, uint32_t, assembly->label_count),
    };
    find_holes(&as);
    find_units(&as);
    measure(&as);
    build_tail(&as);
    relax(&as);
    if (!tables_fit(&as))
        return false;
    write_bytes(&as);
    return true;
}
