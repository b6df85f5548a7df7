// Classes are numbered in preorder, so the classes that share a method form few runs of numbers.
#include "thumb/emit/virtual_calls.h"

#include "compiler/support/text.h"
#include "thumb/emit/registers/moves.h"

// With more runs, the table is quicker than the comparisons, and in a loop that is worth some bytes.
enum { HOT_RUN_LIMIT = 3, HOT_TABLE_EXCESS_LIMIT = 256, SCRATCH = 3 };

// It lasts until the next one starts: the classes in between cannot be the receiver.
typedef struct Run {
    int first_class;
    LinkSymbol *target;
} Run;

typedef struct Routes {
    LIST(Run) runs;
    int end_class;
    const char *name;
    LinkSymbol *table;
    LinkSymbol *thunks[2];  // by whether r3 carries an argument
    struct Routes *same_hash;
} Routes;

static int by_class(const void *first, const void *second) {
    return ((const Run *)first)->first_class - ((const Run *)second)->first_class;
}

static Routes find_runs(Emitter *emitter, const Dispatch *dispatch) {
    Routes routes = {.name = dispatch->member->name->text};
    FOR_EACH (DispatchCase, target, dispatch->cases) {
        const ClassLayout *layout = class_layout(emitter->counted, target.class);
        if (!emitter->reach->classes[target.class->index].is_instantiated || !target.function->blocks.count) continue;
        PUSH(emitter->arena, routes.runs, (Run){layout->first, emitter->functions[target.function->index].symbol});
        routes.end_class = MAX(routes.end_class, layout->first + 1);
    }
    SORT(routes.runs, by_class);
    int kept = 0;
    FOR_EACH (Run, run, routes.runs)
        if (!kept || routes.runs.items[kept - 1].target != run.target) routes.runs.items[kept++] = run;
    routes.runs.count = kept;
    return routes;
}

static bool are_same_routes(const Routes *first, const Routes *second) {
    if (first->runs.count != second->runs.count || first->end_class != second->end_class) return false;
    FOR_EACH (Run, run, first->runs)
        if (by_class(&run, &second->runs.items[run_index]) || run.target != second->runs.items[run_index].target)
            return false;
    return true;
}

static Routes *shared_routes(Emitter *emitter, const Dispatch *dispatch) {
    Routes routes = find_runs(emitter, dispatch);
    uint64_t hash = 0;
    FOR_EACH (Run, run, routes.runs)
        hash = hash_word(hash, pair_key((uint32_t)run.first_class, (uint32_t)run.target->id));
    routes.same_hash = table_find(&emitter->dispatches, hash);
    for (Routes *earlier = routes.same_hash; earlier; earlier = earlier->same_hash)
        if (are_same_routes(earlier, &routes)) return earlier;
    Routes *added = arena_copy(emitter->arena, &routes, sizeof routes);
    table_insert(emitter->arena, &emitter->dispatches, hash, added);
    return added;
}

static LinkSymbol *emit_table(Emitter *emitter, const Routes *routes) {
    LinkSymbol *symbol = private_symbol(emitter->assembly, format_text(emitter->arena, "%s (targets)", routes->name));
    ThumbData *data = define_data(emitter->assembly, symbol, DATA_DISPATCH);
    FOR_EACH (Run, run, routes->runs) {
        int end =
            run_index + 1 < routes->runs.count ? routes->runs.items[run_index + 1].first_class : routes->end_class;
        for (int class = run.first_class; class < end; class ++) append_address(emitter->assembly, data, run.target, 0);
    }
    return symbol;
}

// The class is compared in r3. If some number is too large for an immediate, r3 takes those and the class goes to ip.
typedef struct Search {
    Writer writer;
    ThumbRoutine *routine;
    bool borrows;  // r3 carries an argument
    bool is_wide;
} Search;

static void write_search(Search *search, const Run *runs, int count) {
    Writer *writer = &search->writer;
    if (count == 1) {
        if (search->borrows && search->is_wide)
            write_instruction(writer, (ThumbInstruction){THUMB_POP, .registers = 1 << SCRATCH});
        else if (search->borrows)
            write_move(writer, (Move){register_place(SCRATCH), register_place(THUMB_IP)}, FLAGS_ANY);
        write_instruction(writer, (ThumbInstruction){THUMB_TAIL_JUMP, .symbol = runs->target,
                                                     .registers = search->borrows ? 0 : 1 << SCRATCH});
        return;
    }
    int half = count / 2;
    int upper = new_label(search->routine);
    ThumbInstruction comparison = {THUMB_CMP, .rn = SCRATCH, IMMEDIATE(runs[half].first_class), .flags = FLAGS_SET};
    if (search->is_wide) {
        write_move(writer, (Move){register_place(SCRATCH), constant_place(runs[half].first_class)}, FLAGS_ANY);
        comparison = (ThumbInstruction){THUMB_CMP, .rn = THUMB_IP, .rm = SCRATCH, .flags = FLAGS_SET};
    }
    write_instruction(writer, comparison);
    write_instruction(writer, (ThumbInstruction){THUMB_BRANCH, .condition = CONDITION_HS, .label = upper});
    write_search(search, runs, half);
    write_instruction(writer, (ThumbInstruction){THUMB_LABEL, .label = upper});
    write_search(search, runs + half, count - half);
}

static LinkSymbol *emit_thunk(Emitter *emitter, const Routes *routes, bool borrows) {
    LinkSymbol *symbol =
        private_symbol(emitter->assembly, format_text(emitter->arena, "virtual %s (thunk)", routes->name));
    ThumbRoutine *routine = define_routine(emitter->assembly, symbol, ROUTINE_THUNK);
    Search search = {{.arena = emitter->arena, .cpu = emitter->cpu, .code = &routine->instructions},
                     routine,
                     borrows,
                     .is_wide = LAST(routes->runs).first_class > UINT8_MAX};
    ThumbInstruction r3_to_ip = {THUMB_MOV, .rd = THUMB_IP, .rm = SCRATCH};
    if (borrows)
        write_instruction(&search.writer,
                          search.is_wide ? (ThumbInstruction){THUMB_PUSH, .registers = 1 << SCRATCH} : r3_to_ip);
    write_instruction(&search.writer, (ThumbInstruction){THUMB_LDRH, .rd = SCRATCH, IMMEDIATE(HEADER_CLASS_OFFSET)});
    if (search.is_wide) write_instruction(&search.writer, r3_to_ip);
    write_search(&search, routes->runs.items, routes->runs.count);
    return symbol;
}

// Even at one site the thunk usually wins: indexing takes 14 bytes there, and the table 4 for each class.
static int bytes_saved_by_thunk(const Routes *routes) {
    enum { INDEXING_BYTES = 14, CALL_BYTES = 4, RUN_BYTES = 8 };
    int table_bytes = 4 * (routes->end_class - routes->runs.items[0].first_class);
    return INDEXING_BYTES + table_bytes - CALL_BYTES - RUN_BYTES * routes->runs.count;
}

VirtualRoute route_virtual_call(Emitter *emitter, const Instruction *call, bool is_hot) {
    Routes *routes = shared_routes(emitter, call->dispatch);
    if (!routes->runs.count) return (VirtualRoute){0};
    int saved = bytes_saved_by_thunk(routes);
    bool is_better = is_hot ? routes->runs.count <= HOT_RUN_LIMIT || saved > HOT_TABLE_EXCESS_LIMIT : saved >= 0;
    if (is_enabled(emitter->options, OPTIMIZE_SHARED_THUNKS) && is_better) {
        bool borrows = call->operands.count > SCRATCH;
        if (!routes->thunks[borrows]) routes->thunks[borrows] = emit_thunk(emitter, routes, borrows);
        return (VirtualRoute){.thunk = routes->thunks[borrows]};
    }
    if (!routes->table) routes->table = emit_table(emitter, routes);
    return (VirtualRoute){.table = routes->table, .first_class = routes->runs.items[0].first_class};
}
