// Keeps the results of dear computations in a folder, by a hash of all that they depend on.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { threadId } from 'node:worker_threads';
import { gunzipSync, gzipSync } from 'node:zlib';

/** Gives remember(key, compute), for any key that JSON can hold. Without a folder, nothing is kept. */
export function openCache(folder) {
  if (folder === undefined) return (key, compute) => compute();
  mkdirSync(folder, { recursive: true });
  return async (key, compute) => {
    const text = JSON.stringify(key, (_, value) => (typeof value === 'bigint' ? String(value) : value));
    const path = join(folder, createHash('sha256').update(text).digest('hex'));
    if (existsSync(path)) return deserialize(gunzipSync(readFileSync(path)));
    const value = await compute();
    const draft = `${path}.${process.pid}.${threadId}`;
    writeFileSync(draft, gzipSync(serialize(value)));
    renameSync(draft, path);
    return value;
  };
}
