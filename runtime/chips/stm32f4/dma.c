// The STM32's DMA streams.
#include "runtime/chips/stm32f4/stm32f4.h"

uint32_t take_dma_flags(const DmaStream *stream) {
    uint32_t word = dma_base(stream) + stream->number / 4 * 4, shift = dma_flag_shift(stream->number);
    uint32_t flags = REGISTER(word, DMA_LISR) >> shift & DMA_FLAGS;
    REGISTER(word, DMA_LIFCR) = flags << shift;
    return flags;
}

void start_dma(const DmaStream *stream, uint32_t control, uint32_t peripheral, uint32_t memory, uint32_t count) {
    __asm__ volatile("dmb" ::: "memory");
    take_dma_flags(stream);
    control |= stream->channel << DMA_CHSEL_SHIFT;
    STREAM_REGISTER(stream, DMA_S0PAR) = peripheral;
    STREAM_REGISTER(stream, DMA_S0M0AR) = memory;
    STREAM_REGISTER(stream, DMA_S0NDTR) = count;
    STREAM_REGISTER(stream, DMA_S0CR) = control;
    STREAM_REGISTER(stream, DMA_S0CR) = control | DMA_EN;
}
