// The STM32's ports, and which peripheral each alternate function of a pin connects it to.
#include "thumb/emulator/chips/stm32f4/units.h"

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order of the table's columns
typedef struct PinFunction {
    uint8_t pin, function;
    uint32_t unit;
    uint8_t signal;
} PinFunction;

enum { A = STM_PA, B = STM_PB, C = STM_PC, D = STM_PD, CH = SIGNAL_CHANNEL - 1, BIT = SIGNAL_BIT };

// From the data sheet's table of alternate functions: the outputs of the units that are modelled.
// clang-format off
static const PinFunction functions[] = {
    {A + 8, 1, STM_TIM1, CH + 1}, {A + 9, 1, STM_TIM1, CH + 2}, {A + 10, 1, STM_TIM1, CH + 3}, {A + 11, 1, STM_TIM1, CH + 4},
    {A + 0, 1, STM_TIM2, CH + 1}, {A + 1, 1, STM_TIM2, CH + 2}, {A + 2, 1, STM_TIM2, CH + 3}, {A + 3, 1, STM_TIM2, CH + 4},
    {A + 5, 1, STM_TIM2, CH + 1}, {A + 15, 1, STM_TIM2, CH + 1}, {B + 3, 1, STM_TIM2, CH + 2}, {B + 10, 1, STM_TIM2, CH + 3},
    {A + 6, 2, STM_TIM3, CH + 1}, {A + 7, 2, STM_TIM3, CH + 2}, {B + 0, 2, STM_TIM3, CH + 3}, {B + 1, 2, STM_TIM3, CH + 4},
    {B + 4, 2, STM_TIM3, CH + 1}, {B + 5, 2, STM_TIM3, CH + 2},
    {C + 6, 2, STM_TIM3, CH + 1}, {C + 7, 2, STM_TIM3, CH + 2}, {C + 8, 2, STM_TIM3, CH + 3}, {C + 9, 2, STM_TIM3, CH + 4},
    {B + 6, 2, STM_TIM4, CH + 1}, {B + 7, 2, STM_TIM4, CH + 2}, {B + 8, 2, STM_TIM4, CH + 3}, {B + 9, 2, STM_TIM4, CH + 4},

    {A + 5, 5, STM_SPI1, SIGNAL_CLOCK}, {B + 3, 5, STM_SPI1, SIGNAL_CLOCK},
    {A + 7, 5, STM_SPI1, SIGNAL_DATA}, {B + 5, 5, STM_SPI1, SIGNAL_DATA},
    {B + 10, 5, STM_SPI2, SIGNAL_CLOCK}, {B + 13, 5, STM_SPI2, SIGNAL_CLOCK},
    {B + 15, 5, STM_SPI2, SIGNAL_DATA}, {C + 3, 5, STM_SPI2, SIGNAL_DATA},
    {B + 3, 6, STM_SPI3, SIGNAL_CLOCK}, {C + 10, 6, STM_SPI3, SIGNAL_CLOCK},
    {B + 5, 6, STM_SPI3, SIGNAL_DATA}, {C + 12, 6, STM_SPI3, SIGNAL_DATA},

    {C + 2, 12, STM_FSMC, SIGNAL_WRITE}, {D + 2, 10, STM_FSMC, SIGNAL_WRITE},
    {B + 14, 10, STM_FSMC, BIT + 0}, {C + 6, 10, STM_FSMC, BIT + 1}, {C + 11, 10, STM_FSMC, BIT + 2},
    {C + 12, 10, STM_FSMC, BIT + 3}, {A + 2, 12, STM_FSMC, BIT + 4}, {A + 3, 12, STM_FSMC, BIT + 5},
    {A + 4, 12, STM_FSMC, BIT + 6}, {A + 5, 12, STM_FSMC, BIT + 7},
};
// clang-format on

typedef struct Port {
    Unit unit;
    const PinFunction *connections[GPIO_PINS];  // NULL where no unit that is modelled has the pin
} Port;

static Port *port_of(const Unit *any, int pin) {
    return (Port *)stm_unit(any, STM_GPIO + pin / GPIO_PINS * GPIO_STRIDE);
}

static uint32_t field(const Port *port, uint32_t offset, int width, int pin) {
    int place = pin % GPIO_PINS * width;
    return unit_get(&port->unit, offset + place / 32 * 4) >> place % 32 & ((1U << width) - 1);
}

StmPinMode stm_pin_mode(const Unit *any, int pin) { return field(port_of(any, pin), GPIO_MODER, 2, pin); }

int stm_signal_pin(const Unit *unit, int signal) {
    for (const PinFunction *row = functions; row < functions + COUNT(functions); row++)
        if (row->unit == unit->place->base && row->signal == signal &&
            port_of(unit, row->pin)->connections[row->pin % GPIO_PINS] == row)
            return row->pin;
    return -1;
}

// Function 0 is the debugger's, which has some pins from reset.
static const PinFunction *find_connection(const Port *port, int pin) {
    uint32_t function = field(port, GPIO_AFRL, 4, pin);
    if (field(port, GPIO_MODER, 2, pin) != MODE_ALTERNATE) return NULL;
    for (const PinFunction *row = functions; row < functions + COUNT(functions); row++)
        if (row->pin == pin && row->function == function) return row;
    if (function && !runs_foreign_code(port->unit.machine))
        object_to(&port->unit, "has no function %u for its pin %d", function, pin % GPIO_PINS);
    return NULL;
}

static Drive output_of(const Port *port, int pin, Wave *wave) {
    const PinFunction *connection = port->connections[pin % GPIO_PINS];
    if (connection && connection->signal >= SIGNAL_CHANNEL)
        return stm_timer_output(stm_unit(&port->unit, connection->unit), connection->signal - SIGNAL_CHANNEL, wave);
    if (connection) return DRIVE_LOW;
    if (field(port, GPIO_MODER, 2, pin) != MODE_OUTPUT) return DRIVE_NONE;
    if (!field(port, GPIO_ODR, 1, pin)) return DRIVE_LOW;
    return field(port, GPIO_OTYPER, 1, pin) ? DRIVE_NONE : DRIVE_HIGH;
}

static void refresh_port(Port *port, uint32_t which) {
    static const Drive pulls[] = {[GPIO_PULL_UP] = DRIVE_HIGH, [GPIO_PULL_DOWN] = DRIVE_LOW, DRIVE_NONE};
    uint64_t changed = 0;
    for (; which; which &= which - 1) {
        int pin = port->unit.place->number * GPIO_PINS + __builtin_ctz(which);
        Wave wave = {0};
        Drive output = output_of(port, pin, &wave);
        changed |= (uint64_t)set_chip_pin(port->unit.machine, pin, output, pulls[field(port, GPIO_PUPDR, 2, pin)], wave)
                   << pin;
    }
    if (changed) announce_pins(port->unit.machine, changed);
}

enum { ALL_PINS = (1 << GPIO_PINS) - 1 };

void stm_refresh_pins(Unit *any) {
    for (int pin = 0; pin < PIN_COUNT; pin += GPIO_PINS) refresh_port(port_of(any, pin), ALL_PINS);
}

static void connect_port(Unit *unit) {
    Port *port = (Port *)unit;
    for (int index = 0; index < GPIO_PINS; index++)
        port->connections[index] = find_connection(port, unit->place->number * GPIO_PINS + index);
    refresh_port(port, ALL_PINS);
}

static void write_port(Unit *unit, uint32_t offset, uint32_t old) {
    (void)old;
    if (offset != GPIO_BSRR) {
        connect_port(unit);
        return;
    }
    uint32_t set = unit_get(unit, GPIO_BSRR) & ALL_PINS, cleared = unit_get(unit, GPIO_BSRR) >> GPIO_PINS;
    unit_set(unit, GPIO_ODR, (unit_get(unit, GPIO_ODR) & ~cleared) | set);
    refresh_port((Port *)unit, set | cleared);
}

static void sample_port(Unit *unit, uint32_t offset) {
    if (offset != GPIO_IDR) return;
    uint32_t levels = 0, modes = unit_get(unit, GPIO_MODER);
    for (int index = 0; index < GPIO_PINS; index++)
        if ((modes >> 2 * index & 3) != MODE_ANALOG)
            levels |= (uint32_t)pin_level(unit->machine, unit->place->number * GPIO_PINS + index) << index;
    unit_set(unit, GPIO_IDR, levels);
}

// The debugger's pins are PA13 to PA15, PB3 and PB4.
static void reset_port(Unit *unit) {
    static const uint32_t modes[4] = {0xa8000000, 0x280}, pulls[4] = {0x64000000, 0x100};
    unit_set(unit, GPIO_MODER, modes[unit->place->number]);
    unit_set(unit, GPIO_PUPDR, pulls[unit->place->number]);
    connect_port(unit);
}

static const UnitRegister registers[] = {
    {GPIO_MODER, 4, .count = 4}, {GPIO_IDR, 4, .action = IS_READ_ONLY},
    {GPIO_ODR, .size = 4},       {GPIO_BSRR, 4, .action = IS_COMMAND},
    {GPIO_AFRL, 4, .count = 2},
};

const UnitKind stm_port_kind = {sizeof(Port), UNIT_REGISTERS(registers), .reset = reset_port,
                                .before_access = sample_port, .after_write = write_port};
