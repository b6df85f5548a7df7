// The GPIO ports, and GPIOTE, which turns pins into events and tasks into pins.
#include <string.h>

#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { PORT_PINS = 32, GPIOTE_CHANNELS = 8, NFC_PINS = 3 << 9 };
enum { MODE_FIELD = 3, POLARITY_FIELD = 3 << 16 };

static int pin_count(const Chip *chip) { return chip->is_nrf52 ? PIN_COUNT : PORT_PINS; }

static Drive port_drive(const Chip *chip, int pin) {
    uint32_t configuration = chip->pin_configurations[pin];
    bool is_high = chip->pin_outputs >> pin & 1;
    bool is_output = configuration & PIN_OUTPUT && !(chip->event_pins >> pin & 1);
    if (!is_output || (is_high && (configuration & PIN_DRIVE_FIELD) >= PIN_OPEN_DRAIN)) return DRIVE_NONE;
    return is_high ? DRIVE_HIGH : DRIVE_LOW;
}

bool has_high_drive(const Chip *chip, int pin) {
    return (chip->pin_configurations[pin] & PIN_DRIVE_FIELD) == PIN_HIGH_DRIVE;
}

static bool is_same_wave(Wave a, Wave b) { return a.period == b.period && a.high == b.high && a.varies == b.varies; }

static void update_pins(Chip *chip, uint64_t mask) {
    uint64_t changed = 0;
    for (mask &= ~chip->nfc_pins; mask; mask &= mask - 1) {
        int number = __builtin_ctzll(mask);
        Pin *pin = &chip->machine->pins[number];
        PinOverride override = chip->pin_overrides[number];
        Drive output = override.drive ? override.drive : port_drive(chip, number);
        if (output != pin->output || !is_same_wave(override.wave, pin->wave)) changed |= 1ULL << number;
        uint32_t pull = chip->pin_configurations[number] & PIN_PULL_FIELD;
        pin->pull = pull == PIN_PULL_UP ? DRIVE_HIGH : pull == PIN_PULL_DOWN ? DRIVE_LOW : DRIVE_NONE;
        pin->output = output;
        pin->wave = override.wave;
    }
    announce_pins(chip->machine, changed);
}

void override_pin(Chip *chip, int pin, PinOverride override) {
    chip->pin_overrides[pin] = override;
    update_pins(chip, 1ULL << pin);
}

static bool reads_high(const Chip *chip, int pin) {
    bool is_connected = !(chip->pin_configurations[pin] & PIN_DISCONNECT) && !(chip->nfc_pins >> pin & 1);
    return is_connected && pin_level(chip->machine, pin);
}

// The pins that have the level which they sense.
static uint64_t detected_pins(const Chip *chip) {
    uint64_t detected = 0;
    for (uint64_t pins = chip->sensed_pins; pins; pins &= pins - 1) {
        int pin = __builtin_ctzll(pins);
        bool senses_high = (chip->pin_configurations[pin] & PIN_SENSE_FIELD) == PIN_SENSE_HIGH;
        detected |= (uint64_t)(reads_high(chip, pin) == senses_high) << pin;
    }
    return detected;
}

// Each port's DETECTMODE chooses between the pins' levels and their latches.
bool is_pin_detected(const Chip *chip) {
    uint64_t pins = detected_pins(chip);
    for (int port = 0; port < COUNT(chip->detects_latches); port++)
        if (chip->detects_latches[port]) pins |= chip->latched_pins & (uint64_t)UINT32_MAX << port * PORT_PINS;
    return pins != 0;
}

// Gives the port's first pin, and makes the offset that of port 0.
static int split_port(const Chip *chip, uint32_t *offset) {
    if (!chip->is_nrf52 || *offset < GPIO_OUT + GPIO_PORT_STRIDE) return 0;
    *offset -= GPIO_PORT_STRIDE;
    return PORT_PINS;
}

static bool read_port(void *context, uint32_t offset, uint32_t *value) {
    const Chip *chip = context;
    int first = split_port(chip, &offset);
    *value = 0;
    if (offset - GPIO_PIN_CNF < 4 * PORT_PINS) {
        *value = chip->pin_configurations[first + (offset - GPIO_PIN_CNF) / 4];
    } else if (offset >= GPIO_OUT && offset <= GPIO_OUTCLR) {
        *value = (uint32_t)(chip->pin_outputs >> first);
    } else if (offset == GPIO_IN) {
        for (int i = 0; i < PORT_PINS; i++) *value |= (uint32_t)reads_high(chip, first + i) << i;
    } else if (offset >= GPIO_DIR && offset <= GPIO_DIRCLR) {
        for (int i = 0; i < PORT_PINS; i++) *value |= (chip->pin_configurations[first + i] & PIN_OUTPUT) << i;
    } else if (offset == GPIO_LATCH && chip->is_nrf52) {
        *value = (uint32_t)(chip->latched_pins >> first);
    } else {
        return false;
    }
    return true;
}

static void configure_pin(Chip *chip, int pin, uint32_t configuration) {
    chip->pin_configurations[pin] = configuration;
    chip->sensed_pins = (chip->sensed_pins & ~(1ULL << pin)) | (uint64_t)((configuration & PIN_SENSE_FIELD) != 0)
                                                                   << pin;
}

// OUT and DIR are each followed by a register that sets bits and one that clears them.
static bool write_port(void *context, uint32_t offset, uint32_t value) {
    Chip *chip = context;
    int first = split_port(chip, &offset);
    uint64_t bits = (uint64_t)value << first;
    uint64_t mask = offset == GPIO_OUT || offset == GPIO_DIR ? (uint64_t)UINT32_MAX << first : bits;
    if (offset == GPIO_OUTCLR || offset == GPIO_DIRCLR) bits = 0;
    if (offset - GPIO_PIN_CNF < 4 * PORT_PINS) {
        int pin = first + (int)(offset - GPIO_PIN_CNF) / 4;
        configure_pin(chip, pin, value);
        mask = 1ULL << pin;
    } else if (offset >= GPIO_OUT && offset <= GPIO_OUTCLR) {
        chip->pin_outputs = (chip->pin_outputs & ~mask) | bits;
    } else if (offset >= GPIO_DIR && offset <= GPIO_DIRCLR) {
        for (int pin = first; pin < first + PORT_PINS; pin++)
            if (mask >> pin & 1)
                configure_pin(chip, pin, (chip->pin_configurations[pin] & ~PIN_OUTPUT) | (bits >> pin & 1));
    } else if (offset == GPIO_LATCH && chip->is_nrf52) {
        chip->latched_pins &= ~bits;
    } else if (offset == GPIO_DETECTMODE && chip->is_nrf52) {
        chip->detects_latches[first / PORT_PINS] = value & 1;
    } else {
        return false;
    }
    update_pins(chip, mask);
    return true;
}

static void reset_ports(void *context) {
    Chip *chip = context;
    chip->pin_outputs = chip->latched_pins = chip->event_pins = 0;
    memset(chip->detects_latches, 0, sizeof chip->detects_latches);
    memset(chip->pin_overrides, 0, sizeof chip->pin_overrides);
    for (int pin = 0; pin < PIN_COUNT; pin++) configure_pin(chip, pin, PIN_DISCONNECT);
    update_pins(chip, UINT64_MAX);
    chip->nfc_pins = chip->is_nrf52 && chip->uicr[UICR_NFCPINS / 4] & 1 ? NFC_PINS : 0;
}

typedef struct Channel {
    uint32_t mode;
    int pin;
    bool level;
    Nanoseconds rose, fell;  // when tasks last moved the pin; 0 if they have not
    Wave wave;               // of the last whole period
} Channel;

typedef struct Gpiote {
    Peripheral peripheral;
    Channel channels[GPIOTE_CHANNELS];
    bool detects;
} Gpiote;

static void sense_levels(void *context) {
    Gpiote *gpiote = context;
    Peripheral *peripheral = &gpiote->peripheral;
    Chip *chip = peripheral->chip;
    bool detected = gpiote->detects;
    chip->latched_pins |= detected_pins(chip);
    gpiote->detects = is_pin_detected(chip);
    if (gpiote->detects) wake_chip(chip);
    if (gpiote->detects && !detected) raise_event(peripheral, GPIOTE_PORT);
    for (int i = 0; i < GPIOTE_CHANNELS; i++) {
        Channel *channel = &gpiote->channels[i];
        if (channel->mode != GPIOTE_EVENT_MODE || pin_level(chip->machine, channel->pin) == channel->level) continue;
        channel->level = !channel->level;
        if (WORD(peripheral, GPIOTE_CONFIG + 4 * i) & (channel->level ? GPIOTE_RISE : GPIOTE_FALL))
            raise_event(peripheral, GPIOTE_IN + 4 * i);
    }
}

static bool is_near(Nanoseconds a, Nanoseconds b) { return a - b + 1 <= 2; }

// Parts see a pin that a timer toggles as a wave, from the first whole period on.
static void toggle_pin(Chip *chip, Channel *channel) {
    Nanoseconds now = chip->event_time;
    channel->level = !channel->level;
    if (channel->level && channel->rose && channel->fell > channel->rose) {
        Wave wave = {.period = now - channel->rose, .high = channel->fell - channel->rose};
        // The timer's ticks are not whole nanoseconds, and a restart stretches one period.
        Wave *last = &channel->wave;
        if (is_near(wave.period, last->period) && is_near(wave.high, last->high)) wave = *last;
        if (!last->period || is_same_wave(wave, *last))
            override_pin(chip, channel->pin, (PinOverride){DRIVE_LOW, wave});
        *last = wave;
    }
    *(channel->level ? &channel->rose : &channel->fell) = now;
}

static void set_pin(Chip *chip, Channel *channel, bool level) {
    channel->level = level;
    override_pin(chip, channel->pin, (PinOverride){.drive = level ? DRIVE_HIGH : DRIVE_LOW});
}

static bool run_task(Peripheral *peripheral, uint32_t task) {
    uint32_t index = task % GPIOTE_SET / 4, kind = task - 4 * index;
    if (index >= GPIOTE_CHANNELS || kind > (peripheral->chip->is_nrf52 ? GPIOTE_CLR : GPIOTE_OUT)) return false;
    Channel *channel = &((Gpiote *)peripheral)->channels[index];
    uint32_t polarity = WORD(peripheral, GPIOTE_CONFIG + 4 * index) & POLARITY_FIELD;
    if (kind != GPIOTE_OUT) polarity = kind == GPIOTE_SET ? GPIOTE_RISE : GPIOTE_FALL;
    if (channel->mode != GPIOTE_TASK_MODE || !polarity) return true;
    if (polarity == GPIOTE_TOGGLE)
        toggle_pin(peripheral->chip, channel);
    else
        set_pin(peripheral->chip, channel, polarity == GPIOTE_RISE);
    return true;
}

// A channel that watches a pin makes it an input, whatever the port says.
static void find_event_pins(Gpiote *gpiote) {
    Chip *chip = gpiote->peripheral.chip;
    uint64_t old = chip->event_pins;
    chip->event_pins = 0;
    for (const Channel *channel = gpiote->channels; channel < gpiote->channels + GPIOTE_CHANNELS; channel++)
        if (channel->mode == GPIOTE_EVENT_MODE) chip->event_pins |= 1ULL << channel->pin;
    if (chip->event_pins != old) update_pins(chip, chip->event_pins ^ old);
}

static void configure_channel(Peripheral *peripheral, uint32_t offset) {
    if (offset < GPIOTE_CONFIG) return;
    Chip *chip = peripheral->chip;
    Channel *channel = &((Gpiote *)peripheral)->channels[(offset - GPIOTE_CONFIG) / 4];
    uint32_t configuration = WORD(peripheral, offset);
    Channel old = *channel;
    *channel =
        (Channel){configuration & MODE_FIELD, .pin = (int)(configuration >> GPIOTE_PIN_SHIFT) & (pin_count(chip) - 1)};
    bool drives = channel->mode == GPIOTE_TASK_MODE;
    channel->level = drives ? configuration & GPIOTE_START_HIGH : pin_level(chip->machine, channel->pin);
    if (old.mode == GPIOTE_TASK_MODE && !(drives && channel->pin == old.pin))
        override_pin(chip, old.pin, (PinOverride){0});
    if (drives && (configuration & POLARITY_FIELD) != GPIOTE_TOGGLE) set_pin(chip, channel, channel->level);
    find_event_pins((Gpiote *)peripheral);
}

static const RegisterRun gpiote_registers[] = {
    {GPIOTE_IN, GPIOTE_CHANNELS, 0}, {GPIOTE_PORT, 1, 0}, {GPIOTE_CONFIG, GPIOTE_CHANNELS, 0}};

static const PeripheralKind gpiote_kind = {sizeof(Gpiote), REGISTERS(gpiote_registers), .task = run_task,
                                           .after_write = configure_channel};

void attach_gpio(Chip *chip) {
    watch_levels(chip->machine, sense_levels, add_peripheral(chip, &gpiote_kind, "GPIOTE", NRF_GPIOTE));
    add_register_page(chip->machine,
                      (RegisterPage){"GPIO", NRF_GPIO, chip, read_port, write_port, .reset = reset_ports});
}
