// The STM32's timers TIM1 to TIM5, counting up: compare channels, pulse outputs and requests to DMA.
#include <string.h>

#include "thumb/emulator/chips/counter.h"
#include "thumb/emulator/chips/stm32f4/units.h"

enum { CHANNEL_COUNT = 4, TIM_RCR = 0x30, INTERRUPT_BITS = 0x1f, OTHER_COUNTING = 0x78 };

typedef struct Timer {
    Unit unit;
    Counter counter;
    uint32_t prescaler;  // the one in force
    LIST(uint32_t) highs;
} Timer;

static uint32_t width_mask(const Unit *unit) {
    return unit->place->number == 2 || unit->place->number == 5 ? UINT32_MAX : UINT16_MAX;
}
static uint32_t compare_value(const Unit *unit, int channel) {
    return unit_get(unit, TIM_CCR1 + 4 * channel) & width_mask(unit);
}

// The count at which each bit of SR is set.
static uint32_t event_count(const Unit *unit, int bit) { return bit ? compare_value(unit, bit - 1) : 0; }

static void catch_up(Unit *unit, uint32_t offset) {
    (void)offset;
    Counter *counter = &((Timer *)unit)->counter;
    advance_counter(counter, machine_time(unit->machine));
    for (int bit = 0; bit <= CHANNEL_COUNT && counter->ticks != counter->previous; bit++)
        if (counter_passed(counter, event_count(unit, bit))) unit_set_bits(unit, TIM_SR, 1U << bit, true);
    unit_set(unit, TIM_CNT, counter_count(counter));
}

static void plan_interrupt(Unit *unit) {
    uint32_t wanted = unit_get(unit, TIM_DIER) & INTERRUPT_BITS;
    Nanoseconds next = NEVER;
    for (int bit = 0; bit <= CHANNEL_COUNT; bit++)
        if (wanted >> bit & 1) next = MIN(next, counter_reaches(&((Timer *)unit)->counter, event_count(unit, bit)));
    set_alarm(unit->alarm, next);
    set_interrupt_line(unit->machine, unit->place->interrupt, wanted & unit_get(unit, TIM_SR));
}

static void ring(Unit *unit) {
    catch_up(unit, 0);
    plan_interrupt(unit);
}

// A new prescaler waits for an update. Where the period is short, that is taken to be at once.
void stm_time_timer(Unit *unit) {
    Timer *timer = (Timer *)unit;
    uint32_t top = unit_get(unit, TIM_ARR) & width_mask(unit);
    bool runs = unit_get(unit, TIM_CR1) & TIM_CEN && stm_has_clock(unit) && top;
    if (runs && top <= UINT16_MAX) timer->prescaler = unit_get(unit, TIM_PSC) & UINT16_MAX;
    catch_up(unit, 0);
    set_counter_rate(&timer->counter, machine_time(unit->machine),
                     runs ? stm_of(unit)->timer_kilohertz[stm_apb(unit)] : 0, timer->prescaler + 1, top + 1ULL);
    plan_interrupt(unit);
}

static Nanoseconds high_time(const Timer *timer, uint32_t width) {
    return counter_duration(&timer->counter, MIN(width, timer->counter.period));
}

Drive stm_timer_output(const Unit *unit, int channel, Wave *wave) {
    const Timer *timer = (const Timer *)unit;
    uint32_t mode = unit_get(unit, TIM_CCMR1 + channel / 2 * 4) >> (channel % 2 * 8 + TIM_OC1M_SHIFT) & 7;
    uint32_t width = compare_value(unit, channel), enables = unit_get(unit, TIM_CCER) >> 4 * channel;
    if (!(enables & TIM_CC1E) || (unit->place->number == 1 && !(unit_get(unit, TIM_BDTR) & TIM_MOE))) return DRIVE_NONE;
    if (enables & TIM_CC1P) stop_machine(unit->machine, "an inverted output of %s is not modelled", unit->place->name);
    if (mode != TIM_PWM_MODE_1 || !timer->counter.kilohertz) return DRIVE_LOW;
    bool varies = stm_is_fed(unit, TIM_CCR1 + 4 * channel);
    if (!varies && width >= timer->counter.period) return DRIVE_HIGH;
    if (varies || width)
        *wave = (Wave){counter_duration(&timer->counter, timer->counter.period), varies ? 0 : high_time(timer, width),
                       varies};
    return DRIVE_LOW;
}

Nanoseconds stm_timer_demand(const Unit *unit, int request, uint32_t count) {
    const Counter *counter = &((const Timer *)unit)->counter;
    bool asks = request >= REQUEST_UPDATE && unit_get(unit, TIM_DIER) & TIM_UDE << (request - REQUEST_UPDATE);
    return asks && counter->kilohertz ? counter_duration(counter, count * counter->period) : NEVER;
}

// The bus copies a narrow item into every part of the word.
void stm_feed_timer(Unit *unit, uint32_t offset, const uint8_t *items, uint32_t item_size, uint32_t count) {
    Timer *timer = (Timer *)unit;
    int channel = (int)(offset - TIM_CCR1) / 4;
    if (offset < TIM_CCR1 || channel >= CHANNEL_COUNT) {
        stop_machine(unit->machine, "DMA to register 0x%03x of %s is not modelled", offset, unit->place->name);
        return;
    }
    timer->highs.count = 0;
    for (const uint8_t *item = items; item < items + (size_t)count * item_size; item += item_size) {
        uint32_t word = 0;
        memcpy(&word, item, item_size);
        unit_set(unit, offset, word * (item_size == 1 ? 0x01010101 : item_size == 2 ? 0x10001 : 1));
        PUSH(unit->machine->arena, timer->highs, (uint32_t)high_time(timer, compare_value(unit, channel)));
    }
    int pin = stm_signal_pin(unit, SIGNAL_CHANNEL + channel);
    if (pin < 0 || !pin_wave(unit->machine, pin).varies) return;
    Nanoseconds period = pin_wave(unit->machine, pin).period;
    announce_pulses(unit->machine, (Pulses){pin, period, period, timer->highs.items, timer->highs.count});
}

static void write_timer(Unit *unit, uint32_t offset, uint32_t old) {
    (void)old;
    Timer *timer = (Timer *)unit;
    uint32_t value = unit_get(unit, offset);
    if (offset == TIM_CR1 && value & OTHER_COUNTING)
        stop_machine(unit->machine, "%s is modelled only as counting up for ever", unit->place->name);
    if (offset == TIM_CNT) set_counter_count(&timer->counter, machine_time(unit->machine), value & width_mask(unit));
    if (offset == TIM_EGR && value & TIM_UG) {
        timer->prescaler = unit_get(unit, TIM_PSC) & UINT16_MAX;
        set_counter_count(&timer->counter, machine_time(unit->machine), 0);
    }
    if (offset == TIM_EGR) unit_set_bits(unit, TIM_SR, value & INTERRUPT_BITS, true);
    stm_time_timer(unit);
    if (offset == TIM_SR || unit->place->number == 5) return;
    stm_serve_requests(unit);
    stm_refresh_pins(unit);
}

static void reset_timer(Unit *unit) {
    Timer *timer = (Timer *)unit;
    timer->prescaler = 0;
    timer->counter = (Counter){.period = 1};
    stm_time_timer(unit);
}

static const UnitRegister registers[] = {
    {TIM_CR1, 4, .count = 4},   {TIM_SR, 4, .action = ZERO_CLEARS},  {TIM_EGR, 4, .action = IS_COMMAND},
    {TIM_CCMR1, 4, .count = 5}, {TIM_ARR, 4, .initial = UINT32_MAX}, {TIM_RCR, 4, .count = 6},
};

const UnitKind stm_timer_kind = {sizeof(Timer),
                                 UNIT_REGISTERS(registers),
                                 .reset = reset_timer,
                                 .before_access = catch_up,
                                 .after_write = write_timer,
                                 .on_alarm = ring};
