# Rewrites the fork's standard JSON into the other shapes.

def assembly: .evm.legacyAssembly | if . then fromjson else null end;
def named: .contracts | to_entries[] | .key as $file | .value | to_entries[] | .key |= "\($file):\(.)";
def unpadded: sub("^0+(?=.)"; "") | ascii_downcase;

def objects: .contracts[][] |= (.evm.legacyAssembly = assembly);
def combined: {contracts: [named | .value |= {asm: assembly, abi, metadata}] | from_entries};
def banners: named | "\n======= \(.key) =======\nEVM assembly:\n\(.value | assembly | tojson)";

# Names stand for embedded contracts, and content for data.
def solx_unit($names; $own):
    (.[".data"] // {} | with_entries(.key |= unpadded | .value |=
        if type == "string" then . else $names[tojson] end)) as $alias
    | .[".code"][] |= (del(.jumpType, .modifierDepth)
        | if .name | test("\\$|data") then .value |= $alias[unpadded] else . end)
    | if .[".data"] then .[".data"] |= with_entries(
        if $own and .key == "0" then .value |= solx_unit($names; false)
        else .value = $alias[.key | unpadded] end) else . end;

def solx:
    ([named | .key as $name | .value | assembly // empty | del(.sourceList)
        | {(tojson): $name}, {(.[".data"]["0"] | tojson): "\($name).runtime"}] | add) as $names
    | .contracts[][] |= {metadata, evm: {legacyAssembly:
        (assembly | if . then del(.sourceList) | solx_unit($names; true) else . end)}};

# For inputs written in a test: `["PUSH 1", "STOP"] | unit`, and `{A: unit} | document`.
def unit: {".code": [to_entries[] | .key as $at | .value
    | capture("^(?<name>\\S+( #?\\[\\S+\\]| data)?)( (?<value>.*))?$")
    | {name, value, source: 0, begin: (10 * $at), end: (10 * $at + 5)}]};
def document: {contracts: {"a.sol": map_values({evm: {legacyAssembly: .}})},
    sources: {"a.sol": {id: 0}}};
