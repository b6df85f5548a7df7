// The SAMD's DMA channels.
#include "runtime/chips/samd51/samd51.h"

_Alignas(16) DmaDescriptor dma_descriptors[DMA_CHANNEL_COUNT];

// Where the controller keeps each channel's place.
static _Alignas(16) DmaDescriptor progress[DMA_CHANNEL_COUNT];

void open_dma(DmaChannel channel, uint32_t trigger, void (*on_block)(void)) {
    if (!(REGISTER_16(SAMD_DMAC, DMAC_CTRL) & DMAC_DMAENABLE)) {
        REGISTER(SAMD_DMAC, DMAC_BASEADDR) = (uint32_t)dma_descriptors;
        REGISTER(SAMD_DMAC, DMAC_WRBADDR) = (uint32_t)progress;
        REGISTER_16(SAMD_DMAC, DMAC_CTRL) = DMAC_DMAENABLE | DMAC_LVLEN0;
    }
    REGISTER(dma_base(channel), DMAC_CHCTRLA) = trigger << DMAC_TRIGSRC_SHIFT | DMAC_BURST << DMAC_TRIGACT_SHIFT;
    board_attach_interrupt(SAMD_DMAC_INTERRUPT + channel, on_block);
}

bool take_dma_flag(DmaChannel channel) {
    uint32_t flags = REGISTER_8(dma_base(channel), DMAC_CHINTFLAG);
    REGISTER_8(dma_base(channel), DMAC_CHINTFLAG) = flags;
    return flags & DMAC_TCMPL;
}

void start_dma(DmaChannel channel, bool interrupts) {
    __asm__ volatile("dmb" ::: "memory");
    take_dma_flag(channel);
    REGISTER_8(dma_base(channel), interrupts ? DMAC_CHINTENSET : DMAC_CHINTENCLR) = DMAC_TCMPL;
    REGISTER(dma_base(channel), DMAC_CHCTRLA) |= SAMD_ENABLE;
}
