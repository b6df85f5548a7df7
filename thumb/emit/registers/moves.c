// Moves, and the order that parallel ones must take.
#include "thumb/emit/registers/moves.h"

void write_instruction(Writer *writer, ThumbInstruction instruction) {
    instruction.note = writer->note;
    PUSH(writer->arena, *writer->code, instruction);
}

static bool is_register(MachinePlace place) { return place.kind == PLACE_ALLOCATED || place.kind == PLACE_FIXED; }

static int frame_offset(const Writer *writer, MachinePlace place) {
    return place.number + (place.kind == PLACE_OUTGOING   ? writer->outgoing_offset
                           : place.kind == PLACE_INCOMING ? writer->incoming_offset
                                                          : writer->local_offset);
}

static void write_register_move(Writer *writer, int to, int from, ThumbFlags flags) {
    if (to != from)
        write_instruction(writer,
                          (ThumbInstruction){THUMB_MOV, .rd = (uint8_t)to, .rm = (uint8_t)from, .flags = flags});
}

static void write_far_address(Writer *writer, uint8_t rd, int offset) {
    write_instruction(writer,
                      (ThumbInstruction){THUMB_LOAD_CONSTANT, .rd = rd, IMMEDIATE(offset), .flags = FLAGS_KEEP});
    write_instruction(writer, (ThumbInstruction){THUMB_ADD, .rd = rd, .rn = rd, .rm = THUMB_SP, .flags = FLAGS_KEEP});
}

// Beyond the reach of an offset, a store borrows a register, whose value waits in ip.
static void write_frame_access(Writer *writer, ThumbMnemonic mnemonic, uint8_t rd, int offset) {
    ThumbInstruction access = {mnemonic, .rd = rd, .rn = THUMB_SP, IMMEDIATE(offset), .flags = FLAGS_KEEP};
    if (thumb_size(writer->cpu, &access)) {
        write_instruction(writer, access);
        return;
    }
    uint8_t base = mnemonic == THUMB_STR ? rd == 0 : rd;
    if (mnemonic == THUMB_STR) write_register_move(writer, THUMB_IP, base, FLAGS_KEEP);
    write_far_address(writer, base, offset);
    if (mnemonic != THUMB_ADD)
        write_instruction(writer, (ThumbInstruction){mnemonic, .rd = rd, .rn = base, IMMEDIATE(0)});
    if (mnemonic == THUMB_STR) write_register_move(writer, base, THUMB_IP, FLAGS_KEEP);
}

void write_move(Writer *writer, Move move, ThumbFlags flags) {
    uint8_t rd = (uint8_t)move.to.number;
    if (!is_register(move.to))
        write_frame_access(writer, THUMB_STR, (uint8_t)move.from.number, frame_offset(writer, move.to));
    else if (is_register(move.from))
        write_register_move(writer, rd, move.from.number, flags);
    else if (move.from.kind == PLACE_CONSTANT)
        write_instruction(writer, (ThumbInstruction){THUMB_LOAD_CONSTANT, .rd = rd, IMMEDIATE(move.from.number),
                                                     .symbol = move.from.symbol, .flags = flags});
    else
        write_frame_access(writer, move.from.kind == PLACE_LOCAL_ADDRESS ? THUMB_ADD : THUMB_LDR, rd,
                           frame_offset(writer, move.from));
}

static bool is_same_register(MachinePlace first, MachinePlace second) {
    return is_register(first) && is_register(second) && first.number == second.number;
}

static bool is_blocked(const Move *moves, int count, int index) {
    for (int i = 0; i < count; i++)
        if (i != index && is_same_register(moves[i].from, moves[index].to)) return true;
    return false;
}

// Only cycles are left. Exclusive ors need no third register, and ip may be carrying an argument count.
static void swap_first(Writer *writer, Move *moves, int count) {
    MachinePlace ends[] = {moves[0].to, moves[0].from};
    for (int i = 0; i < 3; i++) {
        uint8_t rd = (uint8_t)ends[i % 2].number;
        write_instruction(writer,
                          (ThumbInstruction){THUMB_EOR, .rd = rd, .rn = rd, .rm = (uint8_t)ends[1 - i % 2].number});
    }
    for (int i = 0; i < count; i++) {
        if (is_same_register(moves[i].from, ends[0]))
            moves[i].from = ends[1];
        else if (is_same_register(moves[i].from, ends[1]))
            moves[i].from = ends[0];
    }
}

void write_parallel_moves(Writer *writer, Move *moves, int count) {
    while (count) {
        int ready = 0;
        while (ready < count && !is_same_register(moves[ready].to, moves[ready].from) &&
               is_blocked(moves, count, ready))
            ready++;
        if (ready == count) {
            swap_first(writer, moves, count);
            continue;
        }
        write_move(writer, moves[ready], FLAGS_ANY);
        for (count--; ready < count; ready++) moves[ready] = moves[ready + 1];
    }
}
