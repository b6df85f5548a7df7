// Walks a stack outwards for its return addresses, then names them inwards: which of several folded functions is
// running, and what an outlined instruction stood for, can only be told from the caller.
#include "thumb/debug/trace.h"

#include <stdio.h>
#include <string.h>

#include "compiler/ir/origin.h"
#include "runtime/chips/panic.h"
#include "thumb/asm/bytes.h"
#include "thumb/asm/layout.h"
#include "thumb/debug/frame.h"

struct Tracer {
    Arena *arena;
    const Image *image;
    Table routine_frames;      // ThumbRoutine -> its find_frames()
    Table guessed_frames;      // address -> Frame
    LIST(uint32_t) addresses;  // of the walk in hand, innermost first
};

Tracer *new_tracer(Arena *arena, const Image *image) {
    return arena_copy(arena, &(Tracer){arena, .image = image}, sizeof(Tracer));
}

static const CodeSlot *compiled_slot(const Tracer *tracer, uint32_t address) {
    return tracer->image->code ? slot_at(tracer->image->code, address) : NULL;
}

static int index_in_routine(const CodeSlot *slot) {
    return (int)(slot->instruction - slot->routine->instructions.items);
}

// Walking

static const Frame *frame_at(Tracer *tracer, uint32_t address) {
    const CodeSlot *slot = compiled_slot(tracer, address);
    if (slot) {
        const Frame **frames = table_get(&tracer->routine_frames, slot->routine);
        if (!frames) {
            frames = find_frames(tracer->arena, slot->routine);
            table_put(tracer->arena, &tracer->routine_frames, slot->routine, (void *)frames);
        }
        return frames[index_in_routine(slot)];
    }
    Frame *frame = table_find(&tracer->guessed_frames, address);
    if (!frame) {
        frame = NEW(tracer->arena, Frame);
        *frame = guess_frame(tracer->arena, tracer->image, address);
        table_insert(tracer->arena, &tracer->guessed_frames, address, frame);
    }
    return frame;
}

// The address of the call that returns to this word, or 0 if it is no return address.
static uint32_t call_before(const Image *image, uint32_t word) {
    const uint8_t *bytes = word % 2 ? image_bytes_at(image, word - 5, 4) : NULL;
    uint32_t end = word;
    if (!bytes || (image->mappings.count && !image_holds_code(image, word - 3, &end))) return 0;
    uint16_t first = (uint16_t)load_little_endian(bytes, 2), second = (uint16_t)load_little_endian(bytes + 2, 2);
    return is_long_call(first, second) ? word - 5 : is_register_call(second) ? word - 3 : 0;
}

typedef struct Stack {
    const uint8_t *ram;
    uint32_t sp, top;
} Stack;

static uint32_t stack_word(const Stack *stack, uint32_t address) {
    bool is_inside = address >= RAM_START && address < stack->top && address % 4 == 0;
    return is_inside ? load_little_endian(stack->ram + (address - RAM_START), 4) : 0;
}

// Where the frame is unknown, the nearest return address is the best guess, and a push leaves one at a frame's top.
static uint32_t search_for_call(const Image *image, Stack *stack) {
    uint32_t call = 0;
    for (; !call && stack->sp < stack->top; stack->sp += 4) call = call_before(image, stack_word(stack, stack->sp));
    return call;
}

// Gives the caller's call, or 0 at the outermost frame. Only the innermost frame has its `registers`.
static uint32_t leave_frame(Tracer *tracer, Stack *stack, uint32_t address, const uint32_t *registers) {
    const Frame *frame = frame_at(tracer, address);
    if (!frame || frame->depth < 0) return search_for_call(tracer->image, stack);
    uint32_t top = stack->sp + (uint32_t)frame->depth, word = 0;
    if (frame->saved_at[THUMB_LR] > 0)
        word = stack_word(stack, top - (uint32_t)frame->saved_at[THUMB_LR]);
    else if (registers && frame->return_register != THUMB_PC)
        word = registers[frame->return_register];
    uint32_t call = call_before(tracer->image, word);
    if (call || compiled_slot(tracer, address)) stack->sp = top;
    return call ? call : search_for_call(tracer->image, stack);
}

static void walk_stack(Tracer *tracer, const uint32_t *registers, const uint8_t *ram) {
    const Board *board = tracer->image->board;
    uint32_t sp = registers[THUMB_SP], address = registers[THUMB_PC] & ~1U;
    bool is_thread = sp <= RAM_START + tracer->image->sizes.thread_stack_bytes;
    Stack stack = {ram, MAX(sp, RAM_START),
                   RAM_START + (is_thread ? tracer->image->sizes.thread_stack_bytes : board->ram_size)};
    tracer->addresses.count = 0;
    if (!address) {
        address = search_for_call(tracer->image, &stack);
        registers = NULL;
    }
    for (; address; registers = NULL) {
        PUSH(tracer->arena, tracer->addresses, address);
        address = leave_frame(tracer, &stack, address, registers);
    }
}

// Naming

// An instruction as the emitter made it.
typedef struct Original {
    const ThumbRoutine *routine;
    const ThumbInstruction *instruction;
} Original;

// Follows the folded twin that the caller named, if it named one.
static Original pick_twin(Original original, const ThumbRoutine *wanted) {
    for (const FoldedTwin *twin = original.instruction->note.twins; twin; twin = twin->next)
        if (twin->routine == wanted) return (Original){wanted, twin->instruction};
    return original;
}

// Finds what stood at addresses[*level] before outlining, and steps past the frames of outlined code. Where that ended
// in a jump it has left no frame, and what it jumped to was called by the run's last instruction.
static Original undo_outlining(const Tracer *tracer, Original original, const ThumbRoutine *called, int *level) {
    for (original = pick_twin(original, called); original.instruction->note.outlined;) {
        const ThumbInstruction *call = original.instruction;
        const CodeSlot *inner = *level ? compiled_slot(tracer, tracer->addresses.items[*level - 1]) : NULL;
        int place = call->note.outlined->count - 1;
        if (inner && inner->routine == call->symbol->routine) {
            --*level;
            Original inside = undo_outlining(tracer, (Original){inner->routine, inner->instruction}, NULL, level);
            place = inside.instruction->note.place_in_run;
        }
        original = pick_twin((Original){original.routine, &call->note.outlined->items[place]}, called);
    }
    return original;
}

static const ThumbRoutine *routine_named_by(const ThumbInstruction *call) {
    return call && call->symbol ? call->symbol->routine : NULL;
}

// Frames are added outermost first, and turned round at the end.
static void add_inlined_frames(Tracer *tracer, Trace *trace, TraceFrame frame, const InlinedCall *call) {
    if (call) {
        TraceFrame caller = frame;
        caller.span = call->call;
        add_inlined_frames(tracer, trace, caller, call->caller);
        frame.function = call->callee;
        frame.is_inlined = true;
    }
    PUSH(tracer->arena, trace->frames, frame);
}

static void add_compiled_frames(Tracer *tracer, Trace *trace, Original original, uint32_t address) {
    const ThumbNote *note = &original.instruction->note;
    const ThumbRoutine *routine = original.routine;
    REQUIRE(routine);
    TraceFrame frame = {routine->symbol->name, .address = address, .kind = routine_part_kind(routine)};
    if (note->origin) frame.span = note->origin->span;
    if (!frame.span.source && routine->kind == ROUTINE_FUNCTION) frame.span = routine->span;
    add_inlined_frames(tracer, trace, frame, note->origin ? note->origin->inlined : NULL);
    if (note->panic || routine->kind == ROUTINE_FUNCTION) trace->subject = note->panic;
}

static void add_runtime_frame(Tracer *tracer, Trace *trace, uint32_t address) {
    const ImageSymbol *symbol = image_symbol_at(tracer->image, address);
    PUSH(tracer->arena, trace->frames,
         (TraceFrame){symbol ? symbol->name : NULL, .address = address, .kind = PART_RUNTIME_CODE,
                      .is_bare = !tracer->image->code});
}

// A function that is used as a value is entered through another of the same name, which the program does not have.
static void drop_forwarding_frames(Trace *trace) {
    int kept = 0;
    FOR_EACH (TraceFrame, frame, trace->frames) {
        const char *inner =
            frame_index + 1 < trace->frames.count ? trace->frames.items[frame_index + 1].function : NULL;
        bool is_doubled = only_forwards(frame.span) && inner && strcmp(inner, frame.function) == 0;
        if (!is_doubled) trace->frames.items[kept++] = frame;
    }
    trace->frames.count = kept;
}

static void name_addresses(Tracer *tracer, Trace *trace) {
    const uint32_t *addresses = tracer->addresses.items;
    const ThumbRoutine *called = NULL;
    *trace = (Trace){.frames = {trace->frames.items, 0, trace->frames.capacity}};
    for (int i = tracer->addresses.count - 1; i >= 0; i--) {
        const CodeSlot *slot = compiled_slot(tracer, addresses[i]);
        if (!slot) {
            add_runtime_frame(tracer, trace, addresses[i]);
            called = NULL;
            continue;
        }
        Original original = undo_outlining(tracer, (Original){slot->routine, slot->instruction}, called, &i);
        add_compiled_frames(tracer, trace, original, addresses[i]);
        called = routine_named_by(original.instruction);
    }
    drop_forwarding_frames(trace);
    for (int low = 0, high = trace->frames.count - 1; low < high; low++, high--) {
        TraceFrame frame = trace->frames.items[low];
        trace->frames.items[low] = trace->frames.items[high];
        trace->frames.items[high] = frame;
    }
}

void trace_stack(Tracer *tracer, const uint32_t *registers, const uint8_t *ram, Trace *trace) {
    walk_stack(tracer, registers, ram);
    name_addresses(tracer, trace);
}

void trace_address(Tracer *tracer, uint32_t address, Trace *trace) {
    tracer->addresses.count = 0;
    PUSH(tracer->arena, tracer->addresses, address);
    name_addresses(tracer, trace);
}

// The line's words are put back on an empty stack.
bool trace_panic_line(Tracer *tracer, const char *text, int *code, Trace *trace) {
    uint32_t registers[16] = {[THUMB_SP] = RAM_START}, distance, word;
    int length = 0, count = 0;
    for (text = strstr(text, "panic "); text; text = strstr(text + 1, "panic "))
        if (sscanf(text, "panic %9d pc=%8x lr=%8x%n", code, &registers[THUMB_PC], &registers[THUMB_LR], &length) == 3)
            break;
    if (!text) return false;
    uint32_t size = tracer->image->sizes.thread_stack_bytes;
    uint8_t *stack = arena_allocate(tracer->arena, size);
    for (text += length; sscanf(text, "%*[ ]%8x=%8x%n", &distance, &word, &length) == 2; text += length, count++)
        if (distance < size / 4) store_little_endian(stack + (size_t)4 * distance, word, 4);
    trace_stack(tracer, registers, stack, trace);
    trace->is_cut_short = count >= PANIC_LINE_RETURN_LIMIT;
    return true;
}
