#include "solc/version.h"

#include "evm/keccak.h"
#include "solc/foundry_cache.h"
#include "solc/request.h"

enum {
    COMMIT_BYTES = 4
};

const char *version_commit(const struct project *project, const struct producer *producer,
                           struct arena *arena)
{
    struct options options = default_options();
    byte_vec facts = {0};
    byte_vec commit = {0};
    uint8_t digest[WORD_BYTES];

    apply_flags(&options, &project->flags, arena);
    text_append(arena, &facts, producer->banner);
    text_append(arena, &facts, blob_of(evmspill_version()));
    VEC_EACH (flag, &project->flags)
        text_append(arena, &facts, blob_of(arena_printf(arena, "\n%s", *flag)));
    VEC_EACH (library, &options.libraries.list) { /* which a flag may give as a file */
        text_append(arena, &facts, blob_of(library->name));
        text_append(arena, &facts, library->address);
    }
    word_to_bytes(keccak256(facts.at, facts.count), digest);
    hex_append(arena, &commit, (struct blob){digest, COMMIT_BYTES});
    return text_string(arena, &commit);
}

/* Foundry reads the last line. Hardhat takes the first version with a commit that it sees, so the
 * producer's path, which may hold one, is not shown. It caches by that commit. */
struct blob answer_version(const struct project *project, struct arena *arena)
{
    const struct producer producer = choose_producer(project, arena);
    const char *commit = version_commit(project, &producer, arena);

    renew_foundry_cache(project, commit, arena);
    return blob_of(arena_printf(arena, OWN_NAME " %s, a stand-in for solc\nVersion: %s+commit.%s\n",
                                evmspill_version(), producer.version, commit));
}
