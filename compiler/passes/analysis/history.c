// Memory dependence: each instruction has a list of the writes that may precede it, latest first.
//
// Lists share their tails along the dominator tree, so a question is a walk from one node up to another.
#include "compiler/passes/analysis/history.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/effects.h"

enum { WALK_LIMIT = 100 };

struct Write {
    StorageSet set;
    const Write *earlier;
};

static const Write *add_write(Arena *arena, const Write *earlier, const StorageSet *set) {
    if (!sets_meet(set, set)) return earlier;
    Write write = {*set, earlier};
    return arena_copy(arena, &write, sizeof write);
}

static StorageSet *find_block_writes(Arena *arena, const Function *function) {
    StorageSet *own = NEW_ARRAY(arena, StorageSet, function->blocks.count);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            StorageSet writes = writes_of(instruction);
            add_to_set(&own[block->id], &writes);
        }
    return own;
}

static StorageSet *sum_over_loops(Arena *arena, const Function *function, const StorageSet *own) {
    StorageSet *writes = NEW_ARRAY(arena, StorageSet, function->blocks.count);
    for (int id = function->blocks.count - 1; id >= 0; id--) {
        const Loop *loop = function->blocks.items[id]->loop;
        if (!loop) continue;
        add_to_set(&writes[loop->header->id], &own[id]);
        if (loop->header->id == id && loop->parent) add_to_set(&writes[loop->parent->header->id], &writes[id]);
    }
    return writes;
}

StorageSet *find_loop_writes(Arena *arena, const Function *function) {
    return sum_over_loops(arena, function, find_block_writes(arena, function));
}

// By block: what may be written after its dominator ends and before it starts.
static StorageSet *find_entry_writes(Arena *arena, const Function *function) {
    const StorageSet *own = find_block_writes(arena, function);
    StorageSet *entry = sum_over_loops(arena, function, own);
    int *climbed_for = NEW_ARRAY(arena, int, function->blocks.count);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH (const Block *, runner, block->predecessors)
            for (; runner->id < block->id && runner != block->dominator && climbed_for[runner->id] != block->id;
                 runner = runner->dominator) {
                climbed_for[runner->id] = block->id;
                add_to_set(&entry[block->id], &own[runner->id]);
                add_to_set(&entry[block->id], &entry[runner->id]);
            }
    return entry;
}

History find_history(Arena *arena, const Function *function) {
    History history = {NEW_ARRAY(arena, const Write *, function->value_count)};
    const StorageSet *entry = find_entry_writes(arena, function);
    FOR_EACH (Block *, block, function->blocks) {
        const Write *latest = block->dominator ? history.after[block->dominator->last->id] : NULL;
        latest = add_write(arena, latest, &entry[block->id]);
        FOR_EACH_INSTRUCTION (instruction, block) {
            StorageSet writes = writes_of(instruction);
            history.after[instruction->id] = latest = add_write(arena, latest, &writes);
        }
    }
    return history;
}

bool may_write_between(History history, const Instruction *earlier, const Instruction *later, const StorageSet *set) {
    if (!sets_meet(set, set)) return false;
    int steps = 0;
    for (const Write *write = history.after[later->id]; write != history.after[earlier->id]; write = write->earlier)
        if (++steps > WALK_LIMIT || sets_meet(&write->set, set)) return true;
    return false;
}
