// `try` and `catch`. Each depth of nesting has one record in the frame, which the runtime fills in.
#include "compiler/ir/tries.h"
#include "thumb/emit/select/context.h"

void plan_handlers(Selection *selection) {
    MachineCode *machine = selection->machine;
    TryRegion **regions = find_try_regions(machine->arena, selection->function);
    IntList records = {0};
    FOR_EACH (Block *, block, selection->function->blocks) {
        const TryRegion *region = regions[block->id];
        if (!region) continue;
        MachineHandler **handler = &selection->handlers[region->handler->id].started;
        if (!*handler) {
            if (region->depth == records.count) PUSH(machine->arena, records, reserve_local(machine, HANDLER_SIZE));
            REQUIRE(records.items);
            *handler = NEW(machine->arena, MachineHandler);
            **handler =
                (MachineHandler){selection->labels[region->handler->id], records.items[region->depth],
                                 region->outer ? selection->handlers[region->outer->handler->id].started : NULL};
        }
        selection->handlers[block->id].enclosing = *handler;
    }
}

void select_try(Selection *selection, const Block *block) {
    MachineCode *machine = selection->machine;
    const MachineHandler *handler = selection->handlers[block->successors.items[1]->id].started;
    Virtual *has_thrown = new_virtual(machine);
    Step *entry = call_native(selection, NATIVE_try_enter, has_thrown,
                              WORDS(placed_virtual(machine, PLACE_LOCAL_ADDRESS, handler->record)));
    entry->opened = handler;
    entry->is_rare = false;
    entry->thumb.registers |= 1 << THUMB_SP;
    branch_on_zero(machine, has_thrown, false, handler->label);
    branch(machine, CONDITION_ALWAYS, selection->labels[block->successors.items[0]->id]);
}

void select_end_try(Selection *selection, const Instruction *end) {
    selection->machine->handler = selection->machine->handler->outer;
    call_native_for(selection, NATIVE_try_leave, end);
}

void select_catch(Selection *selection, const Instruction *caught) {
    int record = selection->handlers[caught->block->id].started->record;
    copy(selection->machine, result_of(selection, caught),
         placed_virtual(selection->machine, PLACE_LOCAL, record + HANDLER_THROWN_OFFSET));
}

void select_framed_local(Selection *selection, const Instruction *access) {
    Virtual **local = &selection->locals[access->local->index];
    if (!*local) *local = frame_virtual(selection->machine);
    if (has_result(access))
        copy(selection->machine, result_of(selection, access), *local);
    else
        copy(selection->machine, *local, input(selection, access, 0));
}
