// What a run of the emulator is given, and what it gives back.
#pragma once

#include <stdio.h>

#include "compiler/support/log.h"
#include "compiler/support/text.h"
#include "thumb/image/image.h"

enum { CPU_SP = 13, CPU_LR = 14, CPU_PC = 15 };

// A thread at one moment: enough to walk its stack and read its heap.
typedef struct CpuState {
    uint32_t registers[16];  // the pc is the address of the instruction at fault, or of the next one to run
    const uint8_t *ram;      // from RAM_START
    uint32_t ram_size;
    uint64_t microseconds;  // of emulated time, in a sample
} CpuState;

typedef struct Picture {
    int width, height;
    uint8_t *rgb;  // three bytes a pixel, rows from the top
} Picture;

// What the instruction at one address cost over the whole run.
typedef struct AddressCost {
    uint32_t address;
    uint64_t executions, cycles;
} AddressCost;

// Lets a profiler look at the running program. The state is valid during the call only.
typedef struct Observer {
    void *context;
    uint32_t sample_cycles;  // how often on_sample is called; it is told the cycles since the last call
    void (*on_sample)(void *context, const CpuState *state, uint64_t cycles);
    uint32_t watched_word;  // in RAM; on_watched_store is called just before each store to it
    void (*on_watched_store)(void *context, const CpuState *state, uint32_t value);
} Observer;

typedef struct Machine Machine;

// Someone who watches the display and presses the buttons in real time. The run then has no end of its own.
typedef struct LivePlayer {
    void *context;
    void (*start)(void *context, Machine *machine);
    void (*stop)(void *context);
} LivePlayer;

// Memory that outlasts the supply: "flash" is the chip's own.
typedef struct KeptMemory {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} KeptMemory;

typedef LIST(KeptMemory) KeptMemories;

// A picture that a script asked for.
typedef struct Screenshot {
    const char *path;
    Picture picture;
} Screenshot;

// The times are those between one frame and the next, so they leave out the start.
typedef struct FrameTimes {
    uint64_t count, microseconds, worst_microseconds;
} FrameTimes;

enum { SOUND_RATE = 32000 };

// Zero means "none" throughout. Only the board and the segments are needed.
typedef struct EmulatorOptions {
    const Board *board;
    const ImageSegment *segments;
    int segment_count;
    bool has_shield;        // Arcade's display shield is plugged in
    bool is_shield_add_on;  // see ImageHeader
    uint64_t for_milliseconds;
    uint64_t instruction_limit;
    const Source *input;  // a script of timed inputs
    FILE *console;        // gets what the program writes to the UART, with LF line ends
    FILE *trace;          // gets a line for each thing the program does to LEDs, pins, speaker and radio
    const LivePlayer *play;
    const struct EmulatorOptions *peer;  // a second board within radio range; the run ends when the first one's does
    bool stresses_interrupts;            // see on_instruction() in processor.c; the counts are then too high
    uint64_t seed;                       // of the chip's noise
    KeptMemories kept;                   // by an earlier run
    bool is_image_kept;                  // that run had this image, so it is not flashed again
    bool wants_picture, wants_film, wants_sound;
    bool wants_costs;
    Observer observer;
} EmulatorOptions;

typedef enum RunEnd {
    RUN_FINISHED,           // the program ended, nothing could wake it again, or the player quit
    RUN_TIME_UP,            // for_milliseconds passed
    RUN_PANICKED,           // see `panic`
    RUN_INSTRUCTION_LIMIT,  // see `state` for where
    RUN_STOPPED,            // it did what the model cannot follow: see `reason`, and `state` for where
    RUN_REFUSED,            // the image or the input script is wrong, and the log says why
} RunEnd;

typedef struct EmulatorResult {
    RunEnd end;
    const char *reason;  // what stopped the run, or the processor fault behind a panic, or NULL
    CpuState state;      // at the panic, or else when the run ended
    struct {
        int code;
        const char *line;  // as the image printed it
    } panic;
    uint64_t instructions, cycles;  // cycles leave out sleep
    uint64_t microseconds;          // of emulated time
    uint32_t collections, peak_heap_bytes;
    Picture picture;            // if wanted, the display at the end; its width is 0 if the board has none
    const char *leds;           // the micro:bit's LEDs at the end as five lines of text, or NULL if never lit
    const uint8_t *drive_file;  // what a micro:bit v2 shows on its USB drive: the data log
    uint32_t drive_file_size;   // 0 if it shows none
    LIST(AddressCost) costs;    // if wanted, by rising address; they add up to `instructions` and `cycles`
    FrameTimes frames;
    LIST(Screenshot) screenshots;
    Text film;            // if wanted, a GIF; empty if the board has no display
    LIST(int16_t) sound;  // if wanted; empty if the board has no pin for it
    KeptMemories kept;
    const struct EmulatorResult *peer;
} EmulatorResult;
