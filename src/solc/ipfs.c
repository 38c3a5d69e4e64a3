/* A file is cut into chunks, which are the leaves of a balanced tree. Each node is a DAG-PB message
 * of protobuf, with its links first and then a UnixFS message, and is named by its SHA-256. */
#include "solc/ipfs.h"

#include <nettle/sha2.h>

enum {
    CHUNK_BYTES = 256 << 10,
    MAX_LINKS = 174,
    MULTIHASH_SHA256 = 0x12,
    UNIXFS_FILE = 2,
    VARINT_BITS = 7,
    VARINT_MORE = 1 << VARINT_BITS
};

/* Each field's number and wire type. */
enum tag {
    NODE_DATA = 0x0a,
    NODE_LINK = 0x12,
    LINK_HASH = 0x0a,
    LINK_NAME = 0x12,
    LINK_SIZE = 0x18,
    UNIXFS_TYPE = 0x08,
    UNIXFS_DATA = 0x12,
    UNIXFS_FILE_SIZE = 0x18,
    UNIXFS_PART_SIZE = 0x20
};

struct node {
    struct blob hash;
    size_t file_size;
    size_t tree_size; /* of its message and all below it */
};

typedef VEC(struct node) node_vec;

static void add_number(byte_vec *out, enum tag tag, size_t number, struct arena *arena)
{
    VEC_PUSH(arena, out, tag);
    for (; number >= VARINT_MORE; number >>= VARINT_BITS)
        VEC_PUSH(arena, out, (uint8_t)(number | VARINT_MORE));
    VEC_PUSH(arena, out, (uint8_t)number);
}

static void add_bytes(byte_vec *out, enum tag tag, struct blob bytes, struct arena *arena)
{
    add_number(out, tag, bytes.size, arena);
    text_append(arena, out, bytes);
}

static struct blob multihash(struct blob message, struct arena *arena)
{
    uint8_t *hash = arena_alloc(arena, IPFS_HASH_BYTES, 1);
    struct sha256_ctx context;

    hash[0] = MULTIHASH_SHA256;
    hash[1] = SHA256_DIGEST_SIZE;
    sha256_init(&context);
    sha256_update(&context, message.size, message.bytes);
    sha256_digest(&context, SHA256_DIGEST_SIZE, hash + 2);
    return (struct blob){hash, IPFS_HASH_BYTES};
}

/* A node has a chunk or children. */
static struct node make_node(struct blob chunk, const struct node *children, uint32_t count,
                             struct arena *arena)
{
    struct node node = {.file_size = chunk.size};
    byte_vec message = {0};
    byte_vec unixfs = {0};

    for (uint32_t i = 0; i < count; i++) {
        byte_vec link = {0};

        add_bytes(&link, LINK_HASH, children[i].hash, arena);
        add_number(&link, LINK_NAME, 0, arena);
        add_number(&link, LINK_SIZE, children[i].tree_size, arena);
        add_bytes(&message, NODE_LINK, blob_of_vec(&link), arena);
        node.file_size += children[i].file_size;
        node.tree_size += children[i].tree_size;
    }
    add_number(&unixfs, UNIXFS_TYPE, UNIXFS_FILE, arena);
    if (chunk.size > 0)
        add_bytes(&unixfs, UNIXFS_DATA, chunk, arena);
    add_number(&unixfs, UNIXFS_FILE_SIZE, node.file_size, arena);
    for (uint32_t i = 0; i < count; i++)
        add_number(&unixfs, UNIXFS_PART_SIZE, children[i].file_size, arena);
    add_bytes(&message, NODE_DATA, blob_of_vec(&unixfs), arena);
    node.tree_size += message.count;
    node.hash = multihash(blob_of_vec(&message), arena);
    return node;
}

struct blob ipfs_hash(struct blob file, struct arena *arena)
{
    node_vec level = {0};

    do {
        const struct blob chunk = {file.bytes, MIN_OF(file.size, CHUNK_BYTES)};

        VEC_PUSH(arena, &level, make_node(chunk, NULL, 0, arena));
        file = blob_from(file, chunk.size);
    } while (file.size > 0);
    while (level.count > 1) {
        node_vec above = {0};

        for (uint32_t i = 0; i < level.count; i += MAX_LINKS)
            VEC_PUSH(
                arena, &above,
                make_node(blob_of(""), level.at + i, MIN_OF(level.count - i, MAX_LINKS), arena));
        level = above;
    }
    return level.at[0].hash;
}
