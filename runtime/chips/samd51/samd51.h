// What the SAMD's drivers share.
#pragma once

#include "runtime/chips/board.h"
#include "runtime/chips/samd51/registers.h"

// The clock generators. All but the processor's divide the inner 48 MHz oscillator.
typedef enum Generator { PROCESSOR_CLOCK, CLOCK_48_MHZ, CLOCK_16_MHZ, CLOCK_12_MHZ, CLOCK_2_MHZ } Generator;

// Lets the processor reach a peripheral's registers.
void enable_bus_clock(uint32_t base);

// Gives a peripheral the clock that it works by.
void connect_clock(uint32_t id, Generator generator);

// A write to a register that works by the peripheral's own clock takes a few of its cycles, and no other may overtake
// it.
static inline void synchronize(uint32_t base, uint32_t busy_offset) {
    while (REGISTER(base, busy_offset)) continue;
}

void connect_pin(uint32_t pin, SamdFunction function);

// A channel that starts while a higher one follows linked descriptors may fetch the wrong one, by an erratum. Only
// sound has links, so it takes the lowest.
typedef enum DmaChannel { DMA_AUDIO, DMA_DISPLAY, DMA_CHANNEL_COUNT } DmaChannel;

// Each channel's first descriptor.
extern DmaDescriptor dma_descriptors[DMA_CHANNEL_COUNT];

static inline uint32_t dma_base(DmaChannel channel) { return SAMD_DMAC + channel * DMAC_CHANNEL_STRIDE; }

// The channel moves one item at each trigger, and interrupts through `on_block` if that is enabled.
void open_dma(DmaChannel channel, uint32_t trigger, void (*on_block)(void));
void start_dma(DmaChannel channel, bool interrupts);

// Whether a block has ended since the last call.
bool take_dma_flag(DmaChannel channel);
