// What the STM32's drivers share.
#pragma once

#include "runtime/chips/board.h"
#include "runtime/chips/stm32f4/registers.h"

// Of the processor, of APB2 and of every timer. APB1 has half.
enum { MEGAHERTZ = 84 };

// For a peripheral on either APB.
void enable_clock(uint32_t base);

// In MHz, or 0 if the boot loader does not say.
uint32_t crystal_megahertz(void);

void set_pin_mode(uint32_t pin, StmPinMode mode);

// Gives the pin to the peripheral that has it as that alternate function.
void connect_pin(uint32_t pin, uint32_t function);

// A stream of DMA1 or DMA2, and the channel that connects it to one peripheral's requests.
typedef struct DmaStream {
    uint8_t controller, number, channel, interrupt;
} DmaStream;

// A register of the stream, by the offset of stream 0's.
#define STREAM_REGISTER(stream, offset) REGISTER(dma_base(stream) + (stream)->number * DMA_STREAM_STRIDE, offset)

static inline uint32_t dma_base(const DmaStream *stream) { return stream->controller == 1 ? STM_DMA1 : STM_DMA2; }

// Clears the stream's flags, and gives them as stream 0's.
uint32_t take_dma_flags(const DmaStream *stream);

// The stream must be idle.
void start_dma(const DmaStream *stream, uint32_t control, uint32_t peripheral, uint32_t memory, uint32_t count);
