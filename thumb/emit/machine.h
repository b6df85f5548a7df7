// A function between selection and the assembler: Thumb instructions on virtual registers, in one list of steps.
//
// Steps form groups, and the allocator adds code only between groups. A step joins the group before it when it reads
// the flags, or while a stub is open. A stub is the rare way out of a group: a panic, or a slow path that comes back.
#pragma once

#include "runtime/core/layout.h"
#include "thumb/asm/assembly.h"

enum { ARGUMENT_REGISTER_COUNT = 4, ARGUMENT_REGISTERS = 0xf, STATICS_REGISTER = 9 };

typedef enum PlaceKind {
    PLACE_ALLOCATED,  // a register, once the allocator has chosen it
    PLACE_FIXED,      // a register that the allocator never hands out
    PLACE_CONSTANT,
    PLACE_OUTGOING,  // the next three are parts of the frame, from the stack pointer up
    PLACE_LOCAL,
    PLACE_INCOMING,
    PLACE_LOCAL_ADDRESS,
} PlaceKind;

typedef struct MachinePlace {
    PlaceKind kind;
    int32_t number;      // the register, the byte offset, or the constant
    LinkSymbol *symbol;  // added to a constant
} MachinePlace;

// Slots: each step has one for reading, one for what a call destroys and one for writing.
enum { SLOT_READ, SLOT_CLOBBER, SLOT_WRITE, SLOTS_PER_STEP };

typedef struct LiveRange {
    int start, end;  // the end excluded
} LiveRange;

// How much code one register serves for a value that lives elsewhere.
typedef enum Grain { GRAIN_WHOLE, GRAIN_LOOP, GRAIN_RUN, GRAIN_GROUP } Grain;

typedef struct Virtual {
    int id;
    MachinePlace place;
    struct Virtual *high;  // the upper word of a double
    int written_in_group;
    bool may_point;  // to or into an object that can be large, or lead to others
    bool is_plain;   // it is known not to

    struct Virtual *home;  // the value that this is a piece of, or itself
    Grain grain;
    bool is_displaced;       // it has no register, and split.c has yet to give it pieces
    bool is_spilled;         // its place is a local whose offset is chosen last
    LIST(LiveRange) ranges;  // last first
} Virtual;
typedef LIST(Virtual *) VirtualList;

typedef enum Role {
    ROLE_READ = 1 << 0,
    ROLE_WRITTEN = 1 << 1,
    ROLE_LATE = 1 << 2,      // still needed after the step's clobbers and writes
    ROLE_ANYWHERE = 1 << 3,  // it is moved, so it need not be in a register
    ROLE_UNUSED = 1 << 4,    // nothing reads what is written
} Role;

typedef enum ThumbField { FIELD_RD, FIELD_RN, FIELD_RM, FIELD_RA } ThumbField;

typedef struct Mention {
    Virtual *virtual;
    uint8_t role;
    uint8_t at;  // a ThumbField, or the register of an argument or a result
} Mention;

typedef enum StepKind {
    STEP_THUMB,
    STEP_COPY,  // mention 0 gets mention 1
    STEP_PARAMETERS,
    STEP_CALL,  // of thumb.symbol, or else of the last mention read
    STEP_RETURN,
    STEP_SLOW_PATH,  // ends a stub, whose label is thumb.label
    STEP_PANIC,      // likewise; with no label it always panics
    STEP_LOOP_ENTRY,
    STEP_SCRUB,
} StepKind;

// A call that keeps every register but its result. With no symbol, the result is the first argument.
typedef struct SlowPath {
    LinkSymbol *symbol;
    Virtual *arguments[ARGUMENT_REGISTER_COUNT];
    unsigned untagged;  // the arguments that are raw small integers and must be tagged first
    Virtual *result;
    Virtual *stale;         // an address to clear first, which the collector would take for a reference
    ThumbCondition answer;  // or leave the flags so that this holds when the call gives true
    int undo_label;         // a second way in, which first takes `undo` from the result
    int32_t undo;
} SlowPath;

// An innermost hot loop.
typedef struct MachineLoop {
    VirtualList pieces;  // to be loaded on the way in
} MachineLoop;

// A `try`.
typedef struct MachineHandler {
    int label;
    int record;  // its offset among the locals
    const struct MachineHandler *outer;
} MachineHandler;

// See scrub.h.
typedef struct Scrub {
    bool is_lenient;  // on the turn of a tight loop, a pointer may stay if the next turn is sure to replace it
    IntList places;
    int zero;  // a register
} Scrub;

typedef struct Step {
    StepKind kind;
    ThumbInstruction thumb;
    Mention mentions[ARGUMENT_REGISTER_COUNT + 3];
    uint8_t mention_count;
    uint8_t clobbers;  // of a call; for a slow path or a rare call, the allocator puts here the registers to keep
    bool is_glued;     // to the step before
    bool is_inner;     // a stub is open
    bool is_tail;      // a call whose result is returned
    bool is_rare;      // a call in cold code, which keeps every register as a slow path does
    int frequency;
    union {
        const SlowPath *slow_path;
        MachineLoop *entered;
        Scrub *scrub;
    };
    MachineLoop *loop;
    const MachineHandler *handler;  // where a throw goes, or NULL
    const MachineHandler *opened;   // by a call that enters a `try`
} Step;
typedef LIST(Step *) StepList;

typedef struct MachineCode {
    Arena *arena;
    Cpu cpu;
    ThumbRoutine *routine;
    StepList steps;
    VirtualList virtuals;
    Table constants;
    Virtual *statics;
    int outgoing_size, local_size;
    unsigned used_registers;

    // Given to each new step.
    ThumbNote note;
    int frequency;
    MachineLoop *loop;
    bool calls_are_rare;

    const MachineHandler *handler;
    int group;
    bool has_open_stub, is_stub_entered;
} MachineCode;

#define FOR_EACH_MENTION(mention, step) \
    for (Mention *mention = (step)->mentions; mention < (step)->mentions + (step)->mention_count; mention++)

MachineCode *new_machine(Arena *arena, Cpu cpu, ThumbRoutine *routine);

Virtual *new_virtual(MachineCode *machine);
Virtual *new_pair(MachineCode *machine);
// A place that only copies may read or write.
Virtual *placed_virtual(MachineCode *machine, PlaceKind kind, int32_t number);
// A word of the frame that only copies may read or write. It is shared with others while it is dead.
Virtual *frame_virtual(MachineCode *machine);
// A read-only place that any step may read: the allocator brings it to a register.
Virtual *displaced_virtual(MachineCode *machine, MachinePlace place);
Virtual *word(MachineCode *machine, int32_t value);
Virtual *address_of(MachineCode *machine, LinkSymbol *symbol, int32_t offset);
// The offset of that many new bytes among the locals.
int reserve_local(MachineCode *machine, int size);

static inline bool is_word(const Virtual *virtual) {
    return virtual->place.kind == PLACE_CONSTANT && !virtual->place.symbol;
}

Step *new_step(MachineCode *machine, StepKind kind);
Step *add_step(MachineCode *machine, StepKind kind, ThumbInstruction thumb);
void add_mention(MachineCode *machine, Step *step, Virtual *virtual, Role role, int at);

// Whether the step can go to a label outside its group; and whether the next step can never follow it.
bool is_block_branch(const Step *step);
bool is_barrier(const Step *step);

// Any of the registers may be NULL. A constant `rm` becomes an immediate where the CPU has room for it.
Step *put(MachineCode *machine, ThumbInstruction thumb, Virtual *rd, Virtual *rn, Virtual *rm);
// With no `rd`, these make one.
Virtual *compute(MachineCode *machine, Virtual *rd, ThumbMnemonic mnemonic, Virtual *rn, Virtual *rm);
Virtual *compute_flags(MachineCode *machine, Virtual *rd, ThumbMnemonic mnemonic, Virtual *rn, Virtual *rm);
Virtual *load(MachineCode *machine, Virtual *rd, ThumbMnemonic mnemonic, Virtual *base, int offset);
void store(MachineCode *machine, Virtual *value, Virtual *base, int offset);
void copy(MachineCode *machine, Virtual *to, Virtual *from);

void compare(MachineCode *machine, Virtual *left, Virtual *right);
void branch(MachineCode *machine, ThumbCondition condition, int label);
void branch_on_zero(MachineCode *machine, Virtual *value, bool if_zero, int label);
void place_label(MachineCode *machine, int label);

// Gives the stub's label. Labels placed while it is open belong to the group, and only forward branches reach them.
int open_stub(MachineCode *machine);
void close_slow_path(MachineCode *machine, int label, SlowPath path);
void close_panic(MachineCode *machine, int label, PanicReason reason, Virtual *value);

// A double is its low word and its high word. A NULL word leaves a gap. Words after the fourth go on the stack.
typedef struct CallSite {
    LinkSymbol *symbol;
    Virtual *target;  // instead of a symbol
    VirtualList words;
    Virtual *count;  // for ip, or NULL
    Virtual *result;
    unsigned kept;  // the argument registers that the callee leaves alone
    bool never_returns;
} CallSite;

#define WORDS(...) ((VirtualList){(Virtual *[]){__VA_ARGS__}, COUNT(((Virtual *[]){__VA_ARGS__})), 0})

Step *call(MachineCode *machine, CallSite site);
