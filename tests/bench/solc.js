#!/usr/bin/env node
// Times npm's solc with via-IR and the optimiser. Standard input is { request, refused }: a standard-JSON request, and
// the contracts ("file:Name") to leave out if they are known. Standard output is { wall, cpu, peak, contracts, refused }.
//
// The times are those of one compilation, without starting Node or loading solc. solc stops at the first contract that
// it refuses, so after a failure each contract is tried alone, and then the rest are timed together.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { byContract } from '../harness/compile.js';

const solc = createRequire(import.meta.url)('solc');

function compile(request, outputSelection) {
  const settings = { ...request.settings, viaIR: true, optimizer: { enabled: true, runs: 200 }, outputSelection };
  const text = JSON.stringify({ ...request, settings });
  const [start, used] = [performance.now(), process.cpuUsage()];
  const answer = solc.compile(text);
  const [wall, { user, system }] = [(performance.now() - start) / 1e3, process.cpuUsage(used)];
  const { contracts, errors = [] } = JSON.parse(answer);
  return { wall, cpu: (user + system) / 1e6, contracts, error: errors.find(({ severity }) => severity === 'error') };
}

function bytecodeOf(names) {
  const selection = {};
  for (const name of names) {
    const colon = name.lastIndexOf(':');
    (selection[name.slice(0, colon)] ??= {})[name.slice(colon + 1)] = ['evm.bytecode.object'];
  }
  return selection;
}

function check(result) {
  if (result.error !== undefined) throw new Error(result.error.formattedMessage);
  return result;
}

function time({ request, refused = [] }) {
  const listed = check(compile(request, { '*': { '*': ['evm.methodIdentifiers'] } }));
  const names = [...byContract(listed.contracts).keys()];
  const compileRest = () => compile(request, bytecodeOf(names.filter((name) => !refused.includes(name))));
  let result = compileRest();
  if (result.error !== undefined) {
    const refuses = (name) => compile(request, bytecodeOf([name])).error !== undefined;
    refused = names.filter((name) => refused.includes(name) || refuses(name));
    result = check(compileRest());
  }
  const contracts = [...byContract(result.contracts).values()].filter(({ evm }) => evm.bytecode.object !== '').length;
  return { wall: result.wall, cpu: result.cpu, peak: process.resourceUsage().maxRSS * 1024, contracts, refused };
}

console.log(JSON.stringify(time(JSON.parse(fs.readFileSync(0, 'utf8')))));
