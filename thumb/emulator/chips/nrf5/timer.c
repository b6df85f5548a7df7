// The TIMER peripherals. A running count is worked out from the time, and an alarm is set for the next compare.
#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { CHANNELS = 6, LARGEST_PRESCALER = 9 };

// Times here are in ticks of the 16 MHz clock that every timer divides.
typedef struct Timer {
    Peripheral peripheral;
    bool is_running;
    uint64_t count;  // not wrapped, and up to date as of `tick`
    uint64_t tick;
} Timer;

static uint64_t current_tick(const Peripheral *peripheral) { return machine_time(peripheral->machine) * 2 / 125; }

static int prescaler(const Peripheral *peripheral) {
    return (int)MIN(WORD(peripheral, TIMER_PRESCALER), LARGEST_PRESCALER);
}

// The nRF51's timers after the first have 16 bits, whatever is asked of them.
static uint32_t count_mask(const Peripheral *peripheral) {
    static const uint32_t masks[] = {
        [TIMER_16_BITS] = 0xffff, [TIMER_8_BITS] = 0xff, [TIMER_24_BITS] = 0xffffff, [TIMER_32_BITS] = 0xffffffff};
    bool is_narrow = !peripheral->chip->is_nrf52 && peripheral->base != NRF_TIMER0;
    return masks[WORD(peripheral, TIMER_BITMODE) % COUNT(masks)] & (is_narrow ? 0xffff : 0xffffffff);
}

static int channel_count(const Peripheral *peripheral) { return peripheral->base >= NRF_TIMER3 ? CHANNELS : 4; }

// From 1 to a whole turn of the counter.
static uint64_t counts_to_match(const Timer *timer, int channel) {
    const Peripheral *peripheral = &timer->peripheral;
    return ((WORD(peripheral, TIMER_CC + 4 * channel) - timer->count - 1) & count_mask(peripheral)) + 1;
}

static uint64_t counts_to_next_match(const Timer *timer) {
    uint64_t counts = UINT64_MAX;
    for (int channel = 0; channel < channel_count(&timer->peripheral); channel++)
        counts = MIN(counts, counts_to_match(timer, channel));
    return counts;
}

static void advance(Timer *timer, uint64_t counts) {
    timer->count += counts;
    timer->tick += counts << prescaler(&timer->peripheral);
}

static void reach_match(Timer *timer, uint64_t counts) {
    Peripheral *peripheral = &timer->peripheral;
    uint32_t matches = 0;
    for (int channel = 0; channel < channel_count(peripheral); channel++)
        matches |= (uint32_t)(counts_to_match(timer, channel) == counts) << channel;
    advance(timer, counts);
    if (has_shortcut(peripheral, matches * TIMER_CLEAR_ON_COMPARE)) timer->count = 0;
    if (has_shortcut(peripheral, matches * TIMER_STOP_ON_COMPARE)) timer->is_running = false;
    peripheral->chip->event_time = tick_time(timer->tick);
    for (; matches; matches &= matches - 1) raise_event(peripheral, TIMER_COMPARE + 4 * __builtin_ctz(matches));
}

static void catch_up(Timer *timer) {
    uint64_t now = current_tick(&timer->peripheral);
    while (timer->is_running) {
        uint64_t elapsed = (now - timer->tick) >> prescaler(&timer->peripheral), counts = counts_to_next_match(timer);
        if (counts > elapsed) {
            advance(timer, elapsed);
            return;
        }
        reach_match(timer, counts);
    }
    timer->tick = now;
}

static void schedule(Timer *timer) {
    Peripheral *peripheral = &timer->peripheral;
    uint64_t tick = timer->tick + (counts_to_next_match(timer) << prescaler(peripheral));
    set_alarm(peripheral->alarm, timer->is_running ? tick_time(tick) : NEVER);
}

static bool run_task(Peripheral *peripheral, uint32_t task) {
    Timer *timer = (Timer *)peripheral;
    catch_up(timer);
    if (task - TIMER_CAPTURE < 4U * channel_count(peripheral))
        WORD(peripheral, TIMER_CC + task - TIMER_CAPTURE) = timer->count & count_mask(peripheral);
    else if (task == TIMER_START || task == TIMER_STOP || task == TIMER_SHUTDOWN)
        timer->is_running = task == TIMER_START;
    else if (task == TIMER_CLEAR)
        timer->count = 0;
    else
        return false;
    schedule(timer);
    return true;
}

// Time up to a write passes under the old settings.
static void before_write(Peripheral *peripheral) { catch_up((Timer *)peripheral); }

static void after_write(Peripheral *peripheral, uint32_t offset) {
    if (offset == TIMER_MODE && WORD(peripheral, TIMER_MODE))
        stop_machine(peripheral->machine, "%s is set to count events, which the emulator does not model",
                     peripheral->name);
    schedule((Timer *)peripheral);
}

static void on_alarm(Peripheral *peripheral) {
    catch_up((Timer *)peripheral);
    schedule((Timer *)peripheral);
}

static const RegisterRun registers[] = {
    {TIMER_COMPARE, CHANNELS, 0},      {NRF_SHORTS, 1, 0},      {TIMER_MODE, 2, 0},
    {TIMER_PRESCALER, 1, TIMER_1_MHZ}, {TIMER_CC, CHANNELS, 0}, {TIMER_ANOMALY_73, 1, 0},
};

const PeripheralKind timer_kind = {sizeof(Timer),
                                   REGISTERS(registers),
                                   .task = run_task,
                                   .before_write = before_write,
                                   .after_write = after_write,
                                   .on_alarm = on_alarm};
