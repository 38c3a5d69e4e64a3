/* The assembler, its listings and its stamp. */
#include <string.h>

#include "../harness/unit.h"
#include "assemble/listing.h"
#include "assemble/stamp.h"
#include "config.h"
#include "support/text.h"

struct job {
    struct arena *arena;
    struct unit *unit;
    struct assembly assembly;
    VEC(const struct bytecode *) subs;
    enum evm_version evm_version;
    struct bytecode bytecode;
    bool fits;
};

static struct job new_job(struct arena *arena)
{
    struct unit *unit = ARENA_NEW(arena, struct unit, 1);

    *unit = (struct unit){.path = "test", .contract = "Test"};
    return (struct job){
        .arena = arena,
        .unit = unit,
        .assembly = {.unit = unit},
        .evm_version = EVM_OSAKA,
    };
}

static struct item *add(struct job *job, enum op op, uint32_t arg)
{
    if (op == ITEM_LABEL)
        job->assembly.label_count = MAX_OF(job->assembly.label_count, arg + 1);
    VEC_PUSH(job->arena, &job->assembly.items,
             (struct item){.op = (uint16_t)op, .arg = arg, .range = NO_RANGE});
    return &VEC_LAST(&job->assembly.items);
}

static struct item *push(struct job *job, uint64_t number)
{
    VEC_PUSH(job->arena, &job->assembly.words, word_of(number));
    return add(job, ITEM_PUSH, job->assembly.words.count - 1);
}

static void pad(struct job *job, size_t size)
{
    VEC_PUSH(job->arena, &job->assembly.verbatims,
             (struct blob){arena_alloc(job->arena, size, 1), size});
    add(job, ITEM_VERBATIM, job->assembly.verbatims.count - 1);
}

static void run(void *argument)
{
    struct job *job = argument;

    require_opcodes(&job->assembly, job->evm_version, job->arena->trap);
    job->fits =
        assemble(&job->assembly, job->subs.at, &(struct settings){.evm_version = job->evm_version},
                 job->arena, &job->bytecode);
}

static struct bytecode *embed(struct job *parent, struct job *child)
{
    struct bytecode *sub = ARENA_NEW(parent->arena, struct bytecode, 1);

    run(child);
    *sub = child->bytecode;
    VEC_PUSH(parent->arena, &parent->subs, sub);
    VEC_PUSH(parent->arena, &parent->unit->subs, child->unit);
    return sub;
}

static const char *hex_of(struct arena *arena, const uint8_t *bytes, size_t size)
{
    byte_vec text = {0};

    hex_append(arena, &text, (struct blob){bytes, size});
    return arena_string(arena, (const char *)text.at, text.count);
}

static const char *hex(struct job *job)
{
    run(job);
    return hex_of(job->arena, job->bytecode.bytes.at, job->bytecode.bytes.count);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void pushes_zero_by_version(struct arena *arena)
{
    struct job job = new_job(arena);

    add(&job, ITEM_LABEL, 0);
    push(&job, 0);
    push(&job, 0x100);
    add(&job, ITEM_MEMORYGUARD, 0);
    add(&job, ITEM_UNSAFEASM, 0);
    add(&job, ITEM_PUSH_LABEL, 0);
    CU_ASSERT_STRING_EQUAL(hex(&job), "5b5f6101005f");
    job.evm_version = EVM_PARIS;
    CU_ASSERT_STRING_EQUAL(hex(&job), "5b60006101006000");
}

static void widens_each_push_alone(struct arena *arena)
{
    struct job job = new_job(arena);

    add(&job, ITEM_PUSH_LABEL, 0);
    add(&job, ITEM_PUSH_LABEL, 1);
    pad(&job, 250);
    add(&job, ITEM_LABEL, 0);
    pad(&job, 1);
    add(&job, ITEM_LABEL, 1);
    CU_ASSERT(starts_with(hex(&job), "60ff610101"));
    job.assembly.verbatims.at[0] = (struct blob){arena_alloc(arena, 251, 1), 251};
    CU_ASSERT(starts_with(hex(&job), "610101610103"));
}

static void expect_true_labels(const struct job *job, bool shortest)
{
    const struct bytecode *bytecode = &job->bytecode;

    for (uint32_t i = 0; i < job->assembly.items.count; i++) {
        const struct item *item = &job->assembly.items.at[i];

        if (item->op != ITEM_PUSH_LABEL)
            continue;
        const uint8_t *opcode = &bytecode->bytes.at[bytecode->item_pc[i]];
        const unsigned width = *opcode - OP_PUSH0;
        const word target = word_from_bytes(opcode + 1, width);
        CU_ASSERT_FATAL(word_is(target, bytecode->label_pc[item->arg]));
        CU_ASSERT_EQUAL(bytecode->bytes.at[target.limb[0]], OP_JUMPDEST);
        CU_ASSERT(!shortest || width == word_byte_length(target));
    }
}

static void random_labels_are_true_and_short(struct arena *arena)
{
    uint64_t seed = 1;

    for (int round = 0; round < 200; round++) {
        struct job job = new_job(arena);
        const uint32_t labels = 1 + test_random(&seed) % 60;

        for (uint32_t label = 0; label < labels; label++) {
            add(&job, ITEM_PUSH_LABEL, test_random(&seed) % labels);
            pad(&job, test_random(&seed) % (round % 2 == 0 ? 12 : 4000));
            add(&job, ITEM_LABEL, label);
        }
        run(&job);
        expect_true_labels(&job, true);
    }
}

/* Each push that widens moves just one more label past 0xffff. */
static void settles_a_chain_of_widenings(struct arena *arena)
{
    const uint32_t labels = 3000;
    struct job job = new_job(arena);

    for (uint32_t label = 0; label < labels; label++)
        add(&job, ITEM_PUSH_LABEL, label);
    pad(&job, 0x10001 - 4 * labels);
    for (uint32_t label = 0; label < labels; label++)
        add(&job, ITEM_LABEL, label);
    CU_ASSERT(starts_with(hex(&job), "62010001"));
    expect_true_labels(&job, true);
}

static void embeds_only_what_is_used(struct arena *arena)
{
    struct job job = new_job(arena);
    struct job unused = new_job(arena);
    struct job used = new_job(arena);
    uint32_t label_values[] = {0x1234};

    add(&unused, OP_CALLER, 0);
    embed(&job, &unused);
    add(&used, OP_ADDRESS, 0);
    add(&used, OP_STOP, 0);
    embed(&job, &used)->label_values = label_values;
    VEC_PUSH(arena, &job.assembly.sub_labels, (struct sub_label){1, 0});
    VEC_PUSH(arena, &job.unit->blobs, (struct blob){(const uint8_t *)"a", 1});
    VEC_PUSH(arena, &job.unit->blobs, (struct blob){(const uint8_t *)"bc", 2});
    job.unit->auxdata = (struct blob){(const uint8_t *)"d", 1};
    add(&job, ITEM_PUSH_SUB_OFFSET, 1);
    add(&job, ITEM_PUSH_SUB_SIZE, 1);
    add(&job, ITEM_PUSH_DATA, 1);
    add(&job, ITEM_PUSH_PROGRAM_SIZE, 0);
    add(&job, ITEM_PUSH_SUB_LABEL, 0);
    CU_ASSERT_STRING_EQUAL(hex(&job), "600c6002600e6011611234fe3000626364");
}

static void lists_library_holes_of_subs(struct arena *arena)
{
    struct job job = new_job(arena);
    struct job sub = new_job(arena);

    VEC_PUSH(arena, &sub.unit->names, "a.sol:Inner");
    add(&sub, ITEM_PUSH_DEPLOY_ADDRESS, 0);
    add(&sub, ITEM_PUSH_LIBRARY, 0);
    embed(&job, &sub);
    VEC_PUSH(arena, &job.unit->names, "a.sol:Outer");
    add(&job, ITEM_PUSH_SUB_OFFSET, 0);
    add(&job, ITEM_PUSH_LIBRARY, 0);
    run(&job);
    const hole_vec *holes = &job.bytecode.libraries;
    CU_ASSERT_EQUAL_FATAL(holes->count, 2);
    CU_ASSERT_EQUAL(holes->at[0].offset, 3);
    CU_ASSERT_STRING_EQUAL(holes->at[0].name, "a.sol:Outer");
    CU_ASSERT_EQUAL(holes->at[1].offset, 24 + 22);
    CU_ASSERT_STRING_EQUAL(holes->at[1].name, "a.sol:Inner");
    CU_ASSERT_EQUAL(job.bytecode.bytes.at[24], OP_PUSH20);
}

static void library_holes_follow_their_sub(struct arena *arena)
{
    struct job job = new_job(arena);
    struct job first = new_job(arena);
    struct job second = new_job(arena);

    pad(&first, 7);
    embed(&job, &first);
    VEC_PUSH(arena, &second.unit->names, "a.sol:Inner");
    add(&second, ITEM_PUSH_LIBRARY, 0);
    embed(&job, &second);
    add(&job, ITEM_PUSH_SUB_OFFSET, 0);
    add(&job, ITEM_PUSH_SUB_OFFSET, 1);
    CU_ASSERT(starts_with(hex(&job), "6005600cfe0000000000000073"));
    CU_ASSERT_EQUAL_FATAL(job.bytecode.libraries.count, 1);
    CU_ASSERT_EQUAL(job.bytecode.libraries.at[0].offset, 13);
}

/* The runtime reads "x" at offsets 1 and 67, and "y" at 34. Nothing reads "z". */
static const char *assignment(struct arena *arena, const char *name, bool constant_base)
{
    struct job job = new_job(arena);
    struct job runtime = new_job(arena);

    VEC_PUSH(arena, &runtime.unit->names, "x");
    VEC_PUSH(arena, &runtime.unit->names, "y");
    for (uint32_t i = 0; i < 3; i++)
        add(&runtime, ITEM_PUSH_IMMUTABLE, i % 2);
    embed(&job, &runtime);
    VEC_PUSH(arena, &job.unit->names, name);
    if (constant_base)
        push(&job, 0x100);
    add(&job, ITEM_ASSIGN_IMMUTABLE, 0);
    return hex(&job);
}

static void assigns_immutables(struct arena *arena)
{
    CU_ASSERT_STRING_EQUAL(assignment(arena, "x", false), "60010181815260420152fe");
    CU_ASSERT_STRING_EQUAL(assignment(arena, "y", false), "60220152fe");
    CU_ASSERT_STRING_EQUAL(assignment(arena, "z", false), "5050fe");
    CU_ASSERT_STRING_EQUAL(assignment(arena, "x", true), "806101015261014352fe");
    CU_ASSERT_STRING_EQUAL(assignment(arena, "z", true), "50fe");
}

static void packs_tables(struct arena *arena)
{
    struct job job = new_job(arena);
    uint32_t labels[] = {1, 0};

    VEC_PUSH(arena, &job.assembly.tables, (struct label_table){{labels, 2, 2}, 0});
    add(&job, ITEM_PUSH_TABLE, 0);
    add(&job, ITEM_LABEL, 0);
    pad(&job, 1);
    add(&job, ITEM_LABEL, 1);
    CU_ASSERT_STRING_EQUAL(hex(&job), "620400065b005b");
    CU_ASSERT(job.fits);
    job.assembly.verbatims.at[0] = (struct blob){arena_alloc(arena, 0x10000, 1), 0x10000};
    run(&job);
    CU_ASSERT(!job.fits);
}

static void aligns_labels_to_a_table_of_bytes(struct arena *arena)
{
    struct job job = new_job(arena);
    uint32_t labels[] = {1, 0, 1};

    VEC_PUSH(arena, &job.assembly.tables, (struct label_table){{labels, 3, 3}, 4});
    add(&job, ITEM_PUSH_TABLE, 0);
    add(&job, ITEM_LABEL, 0);
    pad(&job, 2);
    add(&job, ITEM_LABEL, 1);
    CU_ASSERT_STRING_EQUAL(hex(&job), "7f0a090a00000000000000000000000000000000000000000000000000"
                                      "000000005b5b5b5b00005b5b");
    CU_ASSERT(job.fits);
}

static void tables_of_bytes_end_at_their_reach(struct arena *arena)
{
    for (uint32_t position = 510; position <= 511; position++) {
        struct job job = new_job(arena);
        uint32_t label = 0;

        VEC_PUSH(arena, &job.assembly.tables, (struct label_table){{&label, 1, 1}, 2});
        pad(&job, position);
        add(&job, ITEM_LABEL, label);
        add(&job, ITEM_PUSH_TABLE, 0);
        run(&job);
        CU_ASSERT_EQUAL(job.fits, position == 510);
    }
}

static void tables_end_at_sixteen_bits(struct arena *arena)
{
    for (uint32_t position = 0xffff; position <= 0x10000; position++) {
        struct job job = new_job(arena);
        uint32_t label = 0;

        VEC_PUSH(arena, &job.assembly.tables, (struct label_table){{&label, 1, 1}, 0});
        pad(&job, position);
        add(&job, ITEM_LABEL, label);
        add(&job, ITEM_PUSH_TABLE, 0);
        run(&job);
        CU_ASSERT_EQUAL(job.fits, position == 0xffff);
    }
}

static void error_label_is_no_jumpdest(struct arena *arena)
{
    struct job job = new_job(arena);

    add(&job, ITEM_LABEL, 0);
    add(&job, ITEM_PUSH_ERROR_LABEL, 0);
    CU_ASSERT_STRING_EQUAL(hex(&job), "5b6003");
}

static void encodes_deep_accesses(struct arena *arena)
{
    struct job job = new_job(arena);

    add(&job, OP_DUPN, 17);
    add(&job, OP_SWAPN, 108);
    add(&job, OP_DUPN, 235);
    CU_ASSERT(!trap_run(arena->trap, run, &job));
    CU_ASSERT(strstr(arena->trap->message, "needs EVM version amsterdam") != NULL);
    job.evm_version = EVM_AMSTERDAM;
    CU_ASSERT_STRING_EQUAL(hex(&job), "e680e7dbe65a");
    add(&job, OP_EXCHANGE, exchange_arg((struct exchange_depths){2, 3}));
    add(&job, OP_EXCHANGE, exchange_arg((struct exchange_depths){1, 19}));
    add(&job, OP_EXCHANGE, exchange_arg((struct exchange_depths){14, 16}));
    CU_ASSERT_STRING_EQUAL(hex(&job), "e680e7dbe65ae89de82fe850");
    CU_ASSERT_STRING_EQUAL(encode_source_map(&job.assembly, &job.bytecode, arena), ":::-:0;;;;;");
    add(&job, ITEM_DUPX, 0);
    CU_ASSERT(!trap_run(arena->trap, run, &job));
    CU_ASSERT_EQUAL(arena->trap->fault, FAULT_INPUT);
}

static void maps_each_instruction(struct arena *arena)
{
    struct job job = new_job(arena);

    VEC_PUSH(arena, &job.unit->names, "x");
    push(&job, 0x5b5b)->range = (struct source_range){0, 10, 15};
    add(&job, ITEM_UNSAFEASM, 0)->range = (struct source_range){3, 3, 3};
    add(&job, ITEM_ASSIGN_IMMUTABLE, 0)->range = (struct source_range){0, 10, 12};
    *add(&job, OP_JUMP, 0) = (struct item){.op = OP_JUMP, .jump = JUMP_IN, .range = {1, 20, 22}};
    add(&job, OP_STOP, 0)->modifier_depth = 2;
    run(&job);
    CU_ASSERT_STRING_EQUAL(encode_source_map(&job.assembly, &job.bytecode, arena),
                           "10:5:0:-:0;:2;;20::1:i;-1:-1:-1:-:2");
}

static void lists_opcodes(struct arena *arena)
{
    const uint8_t bytes[] = {0x5f, 0x61, 0x00, 0xab, 0x44, 0x0c, 0xe6, 0xfe, 0x62, 0x01};

    CU_ASSERT_STRING_EQUAL(encode_opcodes(bytes, sizeof bytes, EVM_OSAKA, arena),
                           "PUSH0 PUSH2 0xAB PREVRANDAO 0xC 0xE6 INVALID PUSH3 0x10000 ");
    CU_ASSERT_STRING_EQUAL(encode_opcodes(bytes + 4, 1, EVM_LONDON, arena), "DIFFICULTY ");
    CU_ASSERT_STRING_EQUAL(encode_opcodes(bytes + 6, 2, EVM_AMSTERDAM, arena), "DUPN 0xFE ");
}

static const uint8_t trailer[] = {0xa1, 0x64, 's', 'o', 'l', 'c', 0x43, 0, 8, 34, 0, 10};

static void stamps_metadata_once(struct arena *arena)
{
    const struct blob solc = {trailer, sizeof trailer};
    const struct settings plain = {LEVEL_O2, DEFAULT_RUNS, EVM_REACH, .evm_version = EVM_CANCUN};
    const struct blob once = stamp_auxdata(solc, &plain, arena);

    CU_ASSERT_EQUAL_FATAL(once.size, 8 + sizeof trailer);
    CU_ASSERT(starts_with(hex_of(arena, once.bytes, once.size), "0019"));
    CU_ASSERT(blob_equal(find_trailer(once), solc));
    CU_ASSERT_STRING_EQUAL(read_stamp(once, arena).version, PACKAGE_VERSION);
    CU_ASSERT_EQUAL(stamp_auxdata(once, &plain, arena).bytes, once.bytes);
    CU_ASSERT_EQUAL(stamp_auxdata((struct blob){trailer, solc.size - 1}, &plain, arena).bytes,
                    trailer);
    CU_ASSERT_EQUAL(stamp_auxdata((struct blob){NULL, 0}, &plain, arena).size, 0);
    CU_ASSERT_PTR_NULL(read_stamp(solc, arena).version);
    CU_ASSERT_PTR_NULL(read_stamp((struct blob){NULL, 0}, arena).version);
}

static void reads_settings_back(struct arena *arena)
{
    const struct settings all = {LEVEL_O0, UINT32_MAX, 17, EVM_AMSTERDAM, true, .disabled = "a,b"};
    const struct blob code = stamp_auxdata((struct blob){trailer, sizeof trailer}, &all, arena);
    const struct stamp stamp = read_stamp(code, arena);

    CU_ASSERT_FATAL(stamp.has_settings);
    CU_ASSERT_EQUAL(stamp.size, code.size - sizeof trailer);
    CU_ASSERT_EQUAL(stamp.settings.level, LEVEL_O0);
    CU_ASSERT_EQUAL(stamp.settings.runs, UINT32_MAX);
    CU_ASSERT_EQUAL(stamp.settings.reach, 17);
    CU_ASSERT_EQUAL(stamp.settings.evm_version, EVM_AMSTERDAM);
    CU_ASSERT(stamp.settings.assume_memory_safe);
    CU_ASSERT_STRING_EQUAL(stamp.settings.disabled, "a,b");
    for (size_t cut = 1; cut < code.size; cut++)
        CU_ASSERT(!read_stamp(blob_from(code, cut), arena).has_settings);
}

int main(void)
{
    static const struct test tests[] = {
        {"pushes zero by version", pushes_zero_by_version},
        {"widens each push alone", widens_each_push_alone},
        {"random labels are true and short", random_labels_are_true_and_short},
        {"settles a chain of widenings", settles_a_chain_of_widenings},
        {"embeds only what is used", embeds_only_what_is_used},
        {"lists library holes of subs", lists_library_holes_of_subs},
        {"library holes follow their sub", library_holes_follow_their_sub},
        {"assigns immutables", assigns_immutables},
        {"packs tables", packs_tables},
        {"aligns labels to a table of bytes", aligns_labels_to_a_table_of_bytes},
        {"tables of bytes end at their reach", tables_of_bytes_end_at_their_reach},
        {"tables end at sixteen bits", tables_end_at_sixteen_bits},
        {"the error label is no JUMPDEST", error_label_is_no_jumpdest},
        {"encodes deep accesses", encodes_deep_accesses},
        {"maps each instruction", maps_each_instruction},
        {"lists opcodes", lists_opcodes},
        {"stamps metadata once", stamps_metadata_once},
        {"reads settings back", reads_settings_back},
    };

    return run_tests("assemble", tests, COUNT_OF(tests));
}
