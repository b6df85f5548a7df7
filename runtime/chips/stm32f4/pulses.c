// Sound and the backlight on the STM32: a channel of whichever of TIM1 to TIM4 has the pin.
//
// Every period has the same number of counts, so the two can share a timer. It then runs at the rate of the samples.
#include "runtime/chips/peripherals.h"
#include "runtime/chips/stm32f4/stm32f4.h"

enum { PERIOD = MEGAHERTZ * 1000 / SAMPLES_PER_MILLI };
_Static_assert(PERIOD >= AUDIO_RANGE * AUDIO_STEP, "the loudest sample must fit a period");

// In hexadecimal, the timer and its channel as ST numbers them.
// clang-format off
static const uint8_t outputs[CHIP_PIN_COUNT] = {
    [STM_PA] = 0x21, 0x22, 0x23, 0x24, 0, 0x21, 0x31, 0x32, 0x11, 0x12, 0x13, 0x14, 0, 0, 0, 0x21,
    [STM_PB] = 0x33, 0x34, 0, 0x22, 0x31, 0x32, 0x41, 0x42, 0x43, 0x44, 0x23,
    [STM_PC + 6] = 0x31, 0x32, 0x33, 0x34,
};
// clang-format on

typedef struct Timer {
    uint32_t base;
    DmaStream stream;  // that its updates can drive
    uint8_t function;
} Timer;

static const Timer timers[] = {
    {STM_TIM1, {2, 5, 6, 68}, 1},
    {STM_TIM2, {1, 1, 3, 12}, 1},
    {STM_TIM3, {1, 2, 5, 13}, 2},
    {STM_TIM4, {1, 6, 2, 17}, 2},
};

static const Timer *timer_of(uint32_t pin) { return &timers[outputs[pin] / 16 - 1]; }
static uint32_t channel_of(uint32_t pin) { return outputs[pin] % 16 - 1; }
static volatile uint32_t *width_of(uint32_t pin) {
    return &REGISTER(timer_of(pin)->base, TIM_CCR1 + 4 * channel_of(pin));
}

// A timer that is not running yet starts at a kilohertz.
static void start_pulses(uint32_t pin, uint32_t width) {
    uint32_t timer = timer_of(pin)->base, channel = channel_of(pin);
    enable_clock(timer);
    *width_of(pin) = width;
    REGISTER(timer, TIM_CCMR1 + channel / 2 * 4) |= (TIM_PWM_MODE_1 << TIM_OC1M_SHIFT | TIM_OC1PE) << channel % 2 * 8;
    REGISTER(timer, TIM_CCER) |= TIM_CC1E << 4 * channel;
    if (timer == STM_TIM1) REGISTER(timer, TIM_BDTR) = TIM_MOE;
    if (!(REGISTER(timer, TIM_CR1) & TIM_CEN)) {
        REGISTER(timer, TIM_PSC) = SAMPLES_PER_MILLI - 1;
        REGISTER(timer, TIM_ARR) = PERIOD - 1;
        REGISTER(timer, TIM_EGR) = TIM_UG;
        REGISTER(timer, TIM_CR1) = TIM_CEN;
    }
    connect_pin(pin, timer_of(pin)->function);
}

bool chip_can_dim(uint32_t pin) { return pin < CHIP_PIN_COUNT && outputs[pin]; }
void chip_dim(uint32_t pin, uint32_t duty) { start_pulses(pin, duty * PERIOD / FULL_DUTY); }

static struct {
    uint32_t pin;
    const Timer *timer;
    AudioBlock *blocks;
    void (*on_played)(AudioSample *block);
} audio;

bool chip_open_audio(uint32_t pin) {
    if (!outputs[pin]) return false;
    audio.pin = pin;
    audio.timer = timer_of(pin);
    start_pulses(pin, 0);
    REGISTER(audio.timer->base, TIM_PSC) = 0;
    REGISTER(audio.timer->base, TIM_EGR) = TIM_UG;
    return true;
}

static void on_half_played(void) {
    uint32_t flags = take_dma_flags(&audio.timer->stream);
    if (flags & DMA_HTIF0) audio.on_played(audio.blocks[0]);
    if (flags & DMA_TCIF0) audio.on_played(audio.blocks[1]);
}

// A sample is a word, because the bus would copy a halfword into both halves of TIM2's 32-bit register.
void chip_start_audio(AudioBlock *blocks, void (*on_played)(AudioSample *block)) {
    enum { WORDS = 2 << DMA_PSIZE_SHIFT | 2 << DMA_MSIZE_SHIFT, BEFORE_THE_DISPLAY = 1 << DMA_PL_SHIFT };
    audio.blocks = blocks;
    audio.on_played = on_played;
    start_dma(&audio.timer->stream,
              DMA_FROM_MEMORY | DMA_MINC | DMA_CIRC | DMA_HTIE | DMA_TCIE | WORDS | BEFORE_THE_DISPLAY,
              (uint32_t)width_of(audio.pin), (uint32_t)blocks, 2 * BLOCK_SAMPLES);
    board_attach_interrupt(audio.timer->stream.interrupt, on_half_played);
    REGISTER(audio.timer->base, TIM_DIER) = TIM_UDE;
}

void chip_stop_audio(void) {
    if (!audio.blocks) return;
    REGISTER(audio.timer->base, TIM_DIER) = 0;
    STREAM_REGISTER(&audio.timer->stream, DMA_S0CR) &= ~(DMA_EN | DMA_HTIE | DMA_TCIE);
    while (STREAM_REGISTER(&audio.timer->stream, DMA_S0CR) & DMA_EN) continue;
    take_dma_flags(&audio.timer->stream);
    *width_of(audio.pin) = 0;
}
