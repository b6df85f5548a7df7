// The peripherals that each chip has, and the smallest of their models: random numbers and temperature.
#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { ROOM_TEMPERATURE = 21, RANDOM_BYTE_TIME = 30 * MICROSECOND };

// The bytes are the same in every run, so that runs can be compared, but go on differently after a reset.
static void make_random_byte(Peripheral *generator) {
    Chip *chip = generator->chip;
    chip->random_state = next_noise(chip->machine, chip->random_state);
    WORD(generator, RNG_VALUE) = chip->random_state >> 56;
    raise_event(generator, RNG_VALRDY);
    if (!has_shortcut(generator, RNG_STOP_ON_VALRDY)) wait_for(generator, RANDOM_BYTE_TIME);
}

static bool run_random_task(Peripheral *generator, uint32_t task) {
    if (task == RNG_START) wait_for(generator, RANDOM_BYTE_TIME);
    if (task == RNG_STOP) cancel_alarm(generator->alarm);
    return task == RNG_START || task == RNG_STOP;
}

static const RegisterRun random_registers[] = {{RNG_VALRDY, 1, 0}, {NRF_SHORTS, 1, 0}, {RNG_CONFIG, 2, 0}};

static const PeripheralKind random_kind = {sizeof(Peripheral), REGISTERS(random_registers), .task = run_random_task,
                                           .on_alarm = make_random_byte};

const MicrobitWiring *chip_wiring(const Chip *chip) { return chip->wiring; }

void set_die_temperature(Chip *chip, double celsius) { chip->celsius = celsius; }

static bool has_factory_coefficients(const Peripheral *thermometer) {
    for (uint32_t i = 0; i < TEMP_COEFFICIENT_COUNT; i++)
        if (WORD(thermometer, TEMP_COEFFICIENT(i)) != factory_coefficient(i)) return false;
    return true;
}

static bool run_thermometer_task(Peripheral *thermometer, uint32_t task) {
    if (task != TEMP_START) return task == TEMP_STOP;
    if (thermometer->chip->is_nrf52 && !has_factory_coefficients(thermometer))
        stop_machine(thermometer->machine, "TEMP was started without the factory's coefficients (nRF52 erratum 66)");
    WORD(thermometer, TEMP_QUARTER_DEGREES) = (uint32_t)(int32_t)(thermometer->chip->celsius * 4);
    raise_event(thermometer, TEMP_DATARDY);
    return true;
}

static const RegisterRun thermometer_registers[] = {
    {TEMP_DATARDY, 1, 0},
    {TEMP_QUARTER_DEGREES, 1, 0},
    {TEMP_COEFFICIENTS, (TEMP_COEFFICIENT(TEMP_COEFFICIENT_COUNT) - TEMP_COEFFICIENTS) / 4, 0}};

static const PeripheralKind thermometer_kind = {sizeof(Peripheral), REGISTERS(thermometer_registers),
                                                .task = run_thermometer_task};

typedef enum Family { BOTH_CHIPS, NRF51_ONLY, NRF52_ONLY } Family;

typedef struct Instance {
    const char *name;
    uint32_t base;
    Family family;
    const PeripheralKind *kind;
} Instance;

static const Instance instances[] = {
    {"CLOCK", NRF_CLOCK, BOTH_CHIPS, &power_kind},
    {"RNG", NRF_RNG, BOTH_CHIPS, &random_kind},
    {"TEMP", NRF_TEMP, BOTH_CHIPS, &thermometer_kind},
    {"TIMER0", NRF_TIMER0, BOTH_CHIPS, &timer_kind},
    {"TIMER1", NRF_TIMER1, BOTH_CHIPS, &timer_kind},
    {"TIMER2", NRF_TIMER2, BOTH_CHIPS, &timer_kind},
    {"TIMER3", NRF_TIMER3, NRF52_ONLY, &timer_kind},
    {"TIMER4", NRF_TIMER4, NRF52_ONLY, &timer_kind},
    {"SPI0 or TWI0", NRF_SERIAL0, BOTH_CHIPS, &serial_kind},
    {"SPI1 or TWI1", NRF_SERIAL1, BOTH_CHIPS, &serial_kind},
    {"SPI2", NRF_SPI2, NRF52_ONLY, &serial_kind},
    {"SPIM3", NRF_SPIM3, NRF52_ONLY, &serial_kind},
    {"ADC", NRF_ADC, NRF51_ONLY, &adc_kind},
    {"SAADC", NRF_ADC, NRF52_ONLY, &saadc_kind},
    {"PWM0", NRF_PWM0, NRF52_ONLY, &pwm_kind},
    {"PWM1", NRF_PWM1, NRF52_ONLY, &pwm_kind},
    {"PWM2", NRF_PWM2, NRF52_ONLY, &pwm_kind},
    {"PWM3", NRF_PWM3, NRF52_ONLY, &pwm_kind},
};

// What MakeCode's own runtime touches to no effect here.
// clang-format off
static const uint32_t inert_registers[] = {
    0xf0000fe0,                                                  // the chip's revision
    0x4000010c, 0x40000110, 0x40000538,                          // the calibration of the slow clock
    0x40000914, 0x40007640, 0x40007644, 0x40007648,              // Nordic's workarounds for errata
    0x40011000, 0x40011004,                                      // starting and stopping Bluetooth's RTC
    0x40020510, 0x40020514, 0x40020518,                          // the memory watch unit
    0x40003ffc, 0x40004ffc, 0x40007ffc, 0x4000affc,              // the power switches of TWI, SPI, the SAADC and TIMER2
    0x1000002c, 0x40000514, 0x4000052c,                          // the start-up of the v1's SoftDevice
};
// clang-format on

Chip *attach_nrf5(Machine *machine) {
    Chip *chip = NEW(machine->arena, Chip);
    chip->machine = machine;
    chip->is_nrf52 = machine_board(machine)->id == BOARD_MICROBIT_V2;
    chip->wiring = chip->is_nrf52 ? &microbit_v2_wiring : &microbit_v1_wiring;
    chip->serial_input.arena = machine->arena;
    machine->clock_interrupt = NRF_INTERRUPT(NRF_TIMER0);
    chip->random_state = (uint64_t)machine->number;
    chip->celsius = ROOM_TEMPERATURE;
    chip->ppi = add_peripheral(chip, &ppi_kind, "PPI", NRF_PPI);
    chip->uart = add_peripheral(chip, &uart_kind, "UART0", NRF_UART);
    chip->radio = add_peripheral(chip, &radio_kind, "RADIO", NRF_RADIO);
    attach_flash(chip);
    attach_gpio(chip);
    for (const Instance *instance = instances; instance < instances + COUNT(instances); instance++)
        if (instance->family != (chip->is_nrf52 ? NRF51_ONLY : NRF52_ONLY))
            add_peripheral(chip, instance->kind, instance->name, instance->base);
    for (int i = 0; i < COUNT(inert_registers); i++) PUSH(machine->arena, machine->inert_registers, inert_registers[i]);
    return chip;
}
