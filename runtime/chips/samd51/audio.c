// Sound on the SAMD: DMA gives the DAC a sample at each period of TC3.
#include "runtime/chips/peripherals.h"
#include "runtime/chips/samd51/samd51.h"

static struct {
    AudioBlock *blocks;
    void (*on_played)(AudioSample *block);
    bool plays_second;
} audio;

static _Alignas(16) DmaDescriptor second_descriptor;

static void on_block_played(void) {
    if (!take_dma_flag(DMA_AUDIO)) return;
    audio.plays_second = !audio.plays_second;
    audio.on_played(audio.blocks[!audio.plays_second]);
}

// By an erratum the supply does not work as its reference, so the devices wire that to the reference pin.
static void start_converter(void) {
    enable_bus_clock(SAMD_DAC);
    connect_clock(GCLK_ID_DAC, CLOCK_12_MHZ);
    REGISTER_8(SAMD_DAC, DAC_CTRLB) = DAC_VREFPU << DAC_REFSEL_SHIFT;
    REGISTER_16(SAMD_DAC, DAC_DACCTRL) = SAMD_ENABLE | DAC_CC12M;
    REGISTER_8(SAMD_DAC, SAMD_CTRLA) = SAMD_ENABLE;
    synchronize(SAMD_DAC, DAC_SYNCBUSY);
    while (!(REGISTER_8(SAMD_DAC, DAC_STATUS) & DAC_READY0)) continue;
}

static void start_pacing(void) {
    enable_bus_clock(SAMD_TC3);
    connect_clock(GCLK_ID_TC2, CLOCK_48_MHZ);
    REGISTER_8(SAMD_TC3, TC_WAVE) = TC_MFRQ;
    REGISTER_16(SAMD_TC3, TC_CC) = SAMD_DFLL_MEGAHERTZ * 1000 / SAMPLES_PER_MILLI - 1;
    synchronize(SAMD_TC3, TC_SYNCBUSY);
    REGISTER(SAMD_TC3, SAMD_CTRLA) = SAMD_ENABLE;
    synchronize(SAMD_TC3, TC_SYNCBUSY);
}

bool chip_open_audio(uint32_t pin) {
    if (pin != AUDIO_PIN) return false;
    connect_pin(pin, FUNCTION_ANALOG);
    start_converter();
    start_pacing();
    open_dma(DMA_AUDIO, DMAC_TRIGGER_TC3_OVF, on_block_played);
    return true;
}

static DmaDescriptor describe(const AudioSample *block, const DmaDescriptor *next) {
    enum { HALFWORDS = 1 << DESCRIPTOR_SIZE_SHIFT };
    return (DmaDescriptor){DESCRIPTOR_VALID | DESCRIPTOR_INTERRUPT | DESCRIPTOR_SRCINC | HALFWORDS, BLOCK_SAMPLES,
                           (uint32_t)(block + BLOCK_SAMPLES), SAMD_DAC + DAC_DATA, (uint32_t)next};
}

void chip_start_audio(AudioBlock *blocks, void (*on_played)(AudioSample *block)) {
    audio.blocks = blocks;
    audio.on_played = on_played;
    audio.plays_second = false;
    dma_descriptors[DMA_AUDIO] = describe(blocks[0], &second_descriptor);
    second_descriptor = describe(blocks[1], &dma_descriptors[DMA_AUDIO]);
    start_dma(DMA_AUDIO, true);
}

void chip_stop_audio(void) {
    REGISTER(dma_base(DMA_AUDIO), DMAC_CHCTRLA) &= ~SAMD_ENABLE;
    while (REGISTER(dma_base(DMA_AUDIO), DMAC_CHCTRLA) & SAMD_ENABLE) continue;
    take_dma_flag(DMA_AUDIO);
}
