// Bounds the stack, as the heaviest path through the graph of calls, with cycles found by Tarjan's algorithm.
//
// The machine code shows the direct calls. The emitter lists the program's indirect ones, and in the runtime a function
// is charged for each other function whose address it takes.
//
// A cycle through the program's code is a recursion, and has no bound. A cycle within the runtime is a retry or a
// switch of fibers, and passes each function once: the runtime recurses only when it converts objects, for which the
// emitter says that it cannot list the callees.
#include <string.h>

#include "thumb/asm/frames.h"
#include "thumb/asm/stack_effects.h"
#include "thumb/link/units.h"

// For the frame that an interrupt pushes, and for the runtime's callbacks that are kept and called from elsewhere.
enum { MARGIN = 256, UNBOUNDED = 1 << 28 };

// No thunk or function of the runtime calls back from further than this below the function that named the callee.
enum { CALLBACK_REACH = 256 };

typedef struct Node {
    const LinkUnit *unit;
    LIST(struct Node *) direct, indirect;
    int frame, depth;
    int padding;        // the most that is pushed on the way to an indirect callee
    int order, lowest;  // Tarjan's numbers, from 1
    bool is_open;
} Node;

typedef struct Graph {
    Linker *linker;
    Arena *scratch;
    Table nodes;  // by unit
    LIST(Node *) open;
    int visited;
} Graph;

static const LinkUnit *unit_of(const Linker *linker, LinkSymbol *symbol) {
    if (symbol->routine) return linker->assembly_units[survivor_of(symbol)->id];
    const Definition *definition = table_get(&linker->definitions, required_symbol(linker, symbol));
    return definition && definition->symbol->st_shndx != SHN_ABS
               ? definition->input->units[definition->symbol->st_shndx]
               : NULL;
}

static void add_call(Graph *graph, const LinkUnit *caller, const LinkUnit *callee, bool is_direct) {
    if (callee == graph->linker->units.items[0]) return;  // the vector table is only read, for the image's header
    Node *from = table_get(&graph->nodes, caller), *to = callee ? table_get(&graph->nodes, callee) : NULL;
    if (to && is_direct) PUSH(graph->scratch, from->direct, to);
    if (to && !is_direct) PUSH(graph->scratch, from->indirect, to);
}

// How far the instruction that starts with these halfwords lowers sp.
static int bytes_pushed(unsigned first, unsigned second) {
    ThumbInstruction effect = decode_stack_effect(first, second);
    if (effect.mnemonic == THUMB_PUSH) return 4 * __builtin_popcount(effect.registers);
    if (effect.mnemonic != THUMB_SUB && effect.mnemonic != THUMB_ADD) return 0;
    if (!effect.has_immediate) return UNBOUNDED;
    return effect.mnemonic == THUMB_SUB ? effect.immediate : 0;
}

// Every halfword is read as if it began an instruction, so data can only make the sum too large.
static int frame_of_section(const ObjectSection *section) {
    int bytes = 0;
    for (uint32_t at = 0; section->kind == SECTION_CODE && at + 2 <= section->size; at += 2) {
        uint16_t halves[2] = {0};
        memcpy(halves, section->bytes + at, MIN(section->size - at, sizeof halves));
        bytes = MIN(bytes + bytes_pushed(halves[0], halves[1]), UNBOUNDED);
    }
    return bytes;
}

static void survey_section(Graph *graph, Node *node) {
    const LinkUnit *unit = node->unit;
    node->frame = unit->input->kind == INPUT_RUNTIME ? frame_of_section(unit->section) : UNBOUNDED;
    for (int i = 0; i < unit->section->relocation_count; i++) {
        Elf32_Word info = unit->section->relocations[i].r_info;
        LinkSymbol *shared = unit->input->shared_symbols[ELF32_R_SYM(info)];
        int index = unit->input->object.symbols[ELF32_R_SYM(info)].st_shndx;
        if (ELF32_R_TYPE(info) == R_ARM_NONE || (!shared && index == SHN_ABS)) continue;
        add_call(graph, unit, shared ? unit_of(graph->linker, shared) : unit->input->units[index],
                 ELF32_R_TYPE(info) != R_ARM_ABS32);
    }
}

static void survey_routine(Graph *graph, Node *node) {
    const ThumbRoutine *routine = node->unit->routine;
    Arena scratch = {0};
    const Frame **frames = find_frames(&scratch, routine);
    FOR_EACH (ThumbInstruction, instruction, routine->instructions) {
        const Frame *frame = frames[instruction_index];
        if (frame) node->frame = MAX(node->frame, frame->depth == UNKNOWN_DEPTH ? UNBOUNDED : frame->depth);
        if (instruction.mnemonic == THUMB_CALL || instruction.mnemonic == THUMB_TAIL_JUMP)
            add_call(graph, node->unit, unit_of(graph->linker, instruction.symbol), true);
    }
    arena_release(&scratch);
}

// The members of the component are the open nodes from its root on.
static void close_component(Graph *graph, const Node *root) {
    int first = graph->open.count - 1, frames = 0, direct = 0, indirect = 0;
    while (graph->open.items[first] != root) first--;
    for (int i = first; i < graph->open.count; i++) {
        const Node *member = graph->open.items[i];
        bool recurs = false;
        FOR_EACH (Node *, callee, member->direct) {
            recurs |= callee->is_open;
            direct = MAX(direct, callee->depth);
        }
        FOR_EACH (Node *, callee, member->indirect) {
            recurs |= callee->is_open;
            indirect = MAX(indirect, callee->depth);
        }
        frames = recurs && member->unit->routine ? UNBOUNDED : MIN(frames + member->frame + member->padding, UNBOUNDED);
    }
    while (graph->open.count > first) {
        Node *member = POP(graph->open);
        member->is_open = false;
        member->depth = MIN(frames + MAX(direct, MIN(direct, CALLBACK_REACH) + indirect), UNBOUNDED);
    }
}

static void visit(Graph *graph, Node *node) {
    node->order = node->lowest = ++graph->visited;
    node->is_open = true;
    PUSH(graph->scratch, graph->open, node);
    for (int i = 0; i < node->direct.count + node->indirect.count; i++) {
        Node *callee = i < node->direct.count ? node->direct.items[i] : node->indirect.items[i - node->direct.count];
        if (!callee->order) visit(graph, callee);
        if (callee->is_open) node->lowest = MIN(node->lowest, callee->lowest);
    }
    if (node->lowest == node->order) close_component(graph, node);
}

static void check_frame(Linker *linker, const Node *node) {
    const Board *board = linker->options->board;
    if (node->frame == UNBOUNDED || node->frame + MARGIN <= (int)board->stack_size) return;
    report_error(linker->log, node->unit->part.span, "'%s' needs %d bytes of stack by itself, and %s has room for %d",
                 node->unit->part.name, node->frame, board->name, (int)board->stack_size - MARGIN);
    report_help(linker->log,
                "it keeps too many values at once; split it into functions, or put the values in an array");
}

static void add_indirect_calls(Graph *graph) {
    FOR_EACH (IndirectCall, call, graph->linker->assembly->indirect_calls) {
        const LinkUnit *caller = call.caller ? unit_of(graph->linker, call.caller) : graph->linker->units.items[0];
        if (!caller) continue;
        if (call.callee) add_call(graph, caller, unit_of(graph->linker, call.callee), false);
        Node *node = table_get(&graph->nodes, caller);
        node->padding = call.callee ? MAX(node->padding, call.padding) : UNBOUNDED;
    }
}

uint32_t bound_stack(Linker *linker) {
    Arena scratch = {0};
    Graph graph = {.linker = linker, .scratch = &scratch};
    Node *nodes = NEW_ARRAY(&scratch, Node, linker->units.count);
    FOR_EACH (LinkUnit *, unit, linker->units) {
        nodes[unit_index].unit = unit;
        table_put(&scratch, &graph.nodes, unit, &nodes[unit_index]);
    }
    for (Node *node = nodes; node < nodes + linker->units.count; node++) {
        if (node->unit->section) survey_section(&graph, node);
        if (node->unit->routine) survey_routine(&graph, node);
        if (node->unit->routine) check_frame(linker, node);
    }
    add_indirect_calls(&graph);
    visit(&graph, &nodes[0]);
    int depth = nodes[0].depth;
    arena_release(&scratch);
    return depth == UNBOUNDED ? 0 : (uint32_t)ALIGN_UP(depth + MARGIN, 8);
}
