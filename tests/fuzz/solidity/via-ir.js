#!/usr/bin/env node
// A quick run of the generator through solc's Yul, for `make check`. Later options override these.
process.argv.splice(2, 0, '--via-ir', '--count=20');
await import('./fuzz.js');
