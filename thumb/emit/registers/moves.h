// Moves words between registers, the frame and constants. No move changes the flags, unless it says so.
#pragma once

#include "thumb/emit/machine.h"

typedef struct Writer {
    Arena *arena;
    Cpu cpu;
    ThumbInstructions *code;
    ThumbNote note;
    int outgoing_offset, local_offset, incoming_offset;  // from sp
} Writer;

typedef struct Move {
    MachinePlace to, from;
} Move;

static inline MachinePlace register_place(int number) { return (MachinePlace){PLACE_ALLOCATED, number, NULL}; }
static inline MachinePlace constant_place(int32_t number) { return (MachinePlace){PLACE_CONSTANT, number, NULL}; }

void write_instruction(Writer *writer, ThumbInstruction instruction);

// One end is a register.
void write_move(Writer *writer, Move move, ThumbFlags flags);

// All at once, as if every source were read before any destination is written. The flags are lost.
void write_parallel_moves(Writer *writer, Move *moves, int count);
