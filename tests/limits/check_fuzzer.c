// libFuzzer's target for source text that stops after checking. Parsing the real library would take most of each run,
// so a small one stands in, with a declaration of each kind.
#include "compiler/check/check.h"
#include "compiler/project/dialect.h"
#include "compiler/support/encoding.h"
#include "compiler/syntax/parser.h"
#include "tests/limits/mutation.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char library[] =
    "interface Array<T> { [index: number]: T; length: number; push(...items: T[]): number; pop(): T\n"
    "    map<U>(f: (item: T, index: number) => U): U[]; join(separator?: string): string\n"
    "    reduce(f: (sum: T, item: T) => T): T; reduce<U>(f: (sum: U, item: T) => U, first: U): U }\n"
    "interface String { readonly length: number; charAt(index: number): string }\n"
    "interface Number { toString(): string }\n"
    "interface Buffer { [index: number]: number; readonly length: number }\n"
    "interface Boolean {}\ninterface Object {}\ninterface Function {}\n"
    "type Partial<T> = { [K in keyof T]?: T[K] }\n"
    "class Error { constructor(public message?: string) {} }\n"
    "namespace console { export function log(...values: any[]) {} }\n"
    "namespace Math { export const PI = 3; export function floor(x: number) { return x } }\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Log log = {.arena = &arena};
    Names names = {.arena = &arena};
    Source *sources[] = {new_source(&arena, "library.ts", library, sizeof library - 1),
                         decode_source(&log, (Span){0}, "input.ts", arena_copy(&arena, data, size), size)};
    sources[0]->is_library = true;
    Node *trees[COUNT(sources)];
    for (int i = 0; i < COUNT(sources) && !log.error_count; i++)
        trees[i] = parse_source(&arena, &names, &log, sources[i]);
    Project project = {.target = size % 2 ? &(Target){0} : NULL};
    if (!log.error_count) check_program(&arena, &names, &log, project_dialect(&project), trees, COUNT(trees));
    arena_release(&arena);
    return 0;
}
