// The nRF52's PWM peripherals, counting up. A sequence is read whole when it starts.
#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { CHANNELS = 4, COUNT_FIELD = 0x7fff, PRESCALER_FIELD = 7 };

typedef struct Pwm {
    Peripheral peripheral;
    bool is_playing;
    int sequence;
    uint32_t loops_left;
    Nanoseconds end_time;  // of the sequence
    Wave waves[CHANNELS];  // each channel's now; it keeps the last when the sequences have ended
    Nanoseconds last_highs[CHANNELS];
    uint64_t driven_pins;
    LIST(uint32_t) highs;
} Pwm;

static PinOverride channel_output(Wave wave) {
    if (wave.varies || (wave.high && wave.high < wave.period)) return (PinOverride){DRIVE_LOW, wave};
    return (PinOverride){.drive = wave.high ? DRIVE_HIGH : DRIVE_LOW};
}

static void update_pins(Pwm *pwm) {
    Peripheral *peripheral = &pwm->peripheral;
    uint64_t released = pwm->driven_pins;
    pwm->driven_pins = 0;
    for (int channel = 0; channel < CHANNELS && pwm->is_playing; channel++) {
        int pin = selected_pin(peripheral, PWM_PSEL + 4 * channel);
        if (pin < 0) continue;
        pwm->driven_pins |= 1ULL << pin;
        override_pin(peripheral->chip, pin, channel_output(pwm->waves[channel]));
    }
    for (released &= ~pwm->driven_pins; released; released &= released - 1)
        override_pin(peripheral->chip, __builtin_ctzll(released), (PinOverride){0});
}

static Nanoseconds count_time(const Peripheral *peripheral, uint64_t counts) {
    return tick_time(counts << (WORD(peripheral, PWM_PRESCALER) & PRESCALER_FIELD));
}

static void read_highs(Pwm *pwm, const uint8_t *value, int stride, int count) {
    const Peripheral *peripheral = &pwm->peripheral;
    uint32_t top = WORD(peripheral, PWM_COUNTERTOP) & COUNT_FIELD;
    pwm->highs.count = 0;
    for (; count--; value += stride) {
        uint32_t word = value[0] | value[1] << 8, compare = MIN(word & COUNT_FIELD, top);
        PUSH(peripheral->machine->arena, pwm->highs,
             (uint32_t)count_time(peripheral, word & PWM_STARTS_HIGH ? compare : top - compare));
    }
}

static void start_sequence(Pwm *pwm, int sequence, Nanoseconds time) {
    Peripheral *peripheral = &pwm->peripheral;
    uint32_t at = sequence * PWM_SEQ_STRIDE, decoder = WORD(peripheral, PWM_DECODER);
    if (decoder > PWM_INDIVIDUAL || WORD(peripheral, PWM_MODE)) {
        stop_machine(peripheral->machine, "%s is set to a mode that the emulator does not model", peripheral->name);
        return;
    }
    int stride = 2 << decoder, count = (int)(WORD(peripheral, PWM_SEQ_CNT + at) & COUNT_FIELD) >> decoder;
    const uint8_t *values =
        dma_bytes(peripheral->machine, peripheral->name, WORD(peripheral, PWM_SEQ_PTR + at), count * stride);
    if (!values || !count) return;
    Nanoseconds period = count_time(peripheral, MAX(WORD(peripheral, PWM_COUNTERTOP) & COUNT_FIELD, 1));
    Nanoseconds step = period * (WORD(peripheral, PWM_SEQ_REFRESH + at) + 1ULL);
    for (int channel = 0; channel < CHANNELS; channel++) {
        int pin = selected_pin(peripheral, PWM_PSEL + 4 * channel);
        if (pin < 0) continue;
        read_highs(pwm, values + 2 * (size_t)(channel << decoder >> 2), stride, count);
        pwm->waves[channel] = (Wave){period, count > 1 ? 0 : pwm->highs.items[0], count > 1};
        pwm->last_highs[channel] = LAST(pwm->highs);
        if (count > 1) announce_pulses(peripheral->machine, (Pulses){pin, period, step, pwm->highs.items, count});
    }
    pwm->is_playing = true;
    pwm->sequence = sequence;
    pwm->end_time = time + step * count + period * WORD(peripheral, PWM_SEQ_ENDDELAY + at);
    set_alarm(peripheral->alarm, pwm->end_time);
    update_pins(pwm);
    raise_event(peripheral, PWM_SEQSTARTED + 4 * sequence);
}

static void start(Pwm *pwm, int sequence, Nanoseconds time) {
    pwm->loops_left = WORD(&pwm->peripheral, PWM_LOOP);
    if (WORD(&pwm->peripheral, NRF_ENABLE)) start_sequence(pwm, sequence, time);
}

static void halt(Pwm *pwm) {
    pwm->is_playing = false;
    cancel_alarm(pwm->peripheral.alarm);
    update_pins(pwm);
}

static void stop(Pwm *pwm) {
    halt(pwm);
    raise_event(&pwm->peripheral, PWM_STOPPED);
}

static void hold_last_values(Pwm *pwm) {
    for (int channel = 0; channel < CHANNELS; channel++)
        pwm->waves[channel] = (Wave){pwm->waves[channel].period, pwm->last_highs[channel], false};
    update_pins(pwm);
}

static void end_sequence(Peripheral *peripheral) {
    Pwm *pwm = (Pwm *)peripheral;
    raise_event(peripheral, PWM_SEQEND + 4 * pwm->sequence);
    bool ends_loops = pwm->loops_left && pwm->sequence == 1 && --pwm->loops_left == 0;
    if (ends_loops) raise_event(peripheral, PWM_LOOPSDONE);
    if (has_shortcut(peripheral, PWM_STOP_ON_SEQEND << pwm->sequence | (ends_loops ? PWM_STOP_ON_LOOPSDONE : 0)))
        stop(pwm);
    else if (pwm->loops_left)
        start_sequence(pwm, !pwm->sequence, pwm->end_time);
    else if (ends_loops && has_shortcut(peripheral, PWM_RESTART_ON_LOOPSDONE))
        start(pwm, 0, pwm->end_time);
    else
        hold_last_values(pwm);
}

static bool run_task(Peripheral *peripheral, uint32_t task) {
    if (task == PWM_STOP)
        stop((Pwm *)peripheral);
    else if (task == PWM_SEQSTART || task == PWM_SEQSTART + 4)
        start((Pwm *)peripheral, task != PWM_SEQSTART, machine_time(peripheral->machine));
    else
        return false;
    return true;
}

static void after_write(Peripheral *peripheral, uint32_t offset) {
    if (offset == NRF_ENABLE && !WORD(peripheral, NRF_ENABLE)) halt((Pwm *)peripheral);
    if (offset >= PWM_PSEL) update_pins((Pwm *)peripheral);
}

static const RegisterRun registers[] = {
    {PWM_STOPPED, 7, 0},
    {NRF_SHORTS, 1, 0},
    {NRF_ENABLE, 6, 0},
    {PWM_COUNTERTOP, 1, 0x3ff},
    {PWM_SEQ_PTR, 4, 0},
    {PWM_SEQ_PTR + PWM_SEQ_STRIDE, 4, 0},
    {PWM_SEQ_REFRESH, 1, 1},
    {PWM_SEQ_REFRESH + PWM_SEQ_STRIDE, 1, 1},
    {PWM_PSEL, CHANNELS, NRF_NO_PIN},
};

const PeripheralKind pwm_kind = {sizeof(Pwm), REGISTERS(registers), .task = run_task, .after_write = after_write,
                                 .on_alarm = end_sequence};
