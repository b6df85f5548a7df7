// The peripherals that are an SPI or an I2C (TWI) master, as their ENABLE says.
#include <string.h>

#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { SPI_BYTE_BITS = 8, TWI_BYTE_BITS = 9 };

typedef enum TwiState { TWI_IDLE, TWI_WRITING, TWI_READING } TwiState;

typedef struct Serial {
    Peripheral peripheral;
    bool is_busy;  // the alarm is set
    TwiState state;
    I2cPart part;  // zeroed if none has answered
    int index;
    bool has_byte_to_send, holds_received_byte, is_suspended, is_stopping;
    LIST(uint8_t) sent, received;
    uint32_t traced_rate, traced_format;
} Serial;

static uint32_t mode(const Peripheral *peripheral) { return WORD(peripheral, NRF_ENABLE); }

// SPI.

static void trace_spi_format(Serial *serial) {
    const Peripheral *peripheral = &serial->peripheral;
    uint32_t rate = WORD(peripheral, SPI_FREQUENCY), format = WORD(peripheral, SPI_CONFIG);
    if (rate == serial->traced_rate && format == serial->traced_format) return;
    serial->traced_rate = rate;
    serial->traced_format = format;
    uint32_t kilohertz = rate == SPIM_16_MHZ ? 16000 : rate == SPIM_32_MHZ ? 32000 : rate / SPI_125_KHZ * 125;
    trace_event(peripheral->machine, "spi mode %u at %u kHz", format >> 1, kilohertz);
}

static void exchange(Peripheral *peripheral, const uint8_t *sent, uint8_t *received, uint32_t size) {
    trace_spi_format((Serial *)peripheral);
    transfer_spi(peripheral->machine, selected_pin(peripheral, SPI_PSELSCK), selected_pin(peripheral, SPI_PSELMOSI),
                 sent, received, size);
}

static Nanoseconds spi_time(const Peripheral *peripheral, uint64_t size) {
    uint32_t rate = WORD(peripheral, SPI_FREQUENCY);
    if (rate == SPIM_16_MHZ || rate == SPIM_32_MHZ) return tick_time(size * SPI_BYTE_BITS) / (rate / SPIM_16_MHZ);
    return bit_time(rate, size * SPI_BYTE_BITS);
}

static void finish_spi_byte(Peripheral *peripheral) {
    uint8_t sent = (uint8_t)WORD(peripheral, SPI_TXD), received = 0;
    exchange(peripheral, &sent, &received, 1);
    WORD(peripheral, SPI_RXD) = received;
    raise_event(peripheral, SPI_READY);
}

static uint32_t spim_size(const Peripheral *peripheral) {
    return MAX(buffer_size(peripheral, NRF_TXD_PTR), buffer_size(peripheral, NRF_RXD_PTR));
}

// Parts get the bytes when the transfer ends, so that a driver that does not wait for it sends the wrong ones.
static void finish_spim(Serial *serial) {
    Peripheral *peripheral = &serial->peripheral;
    uint32_t size = spim_size(peripheral);
    while (serial->sent.count < (int)size) {
        PUSH(peripheral->machine->arena, serial->sent, 0);
        PUSH(peripheral->machine->arena, serial->received, 0);
    }
    DmaBuffer source = take_buffer(peripheral, NRF_TXD_PTR), destination = take_buffer(peripheral, NRF_RXD_PTR);
    if (size) {
        memset(serial->sent.items, (uint8_t)WORD(peripheral, SPIM_ORC), size);
        memset(serial->received.items, 0, size);
        if (source.size) memcpy(serial->sent.items, source.bytes, source.size);
        exchange(peripheral, serial->sent.items, serial->received.items, size);
        if (destination.size) memcpy(destination.bytes, serial->received.items, destination.size);
    }
    raise_event(peripheral, SPIM_ENDRX);
    raise_event(peripheral, SPIM_ENDTX);
    raise_event(peripheral, SPIM_END);
}

static bool run_spim_task(Peripheral *peripheral, uint32_t task) {
    if (task == SPIM_START) {
        raise_event(peripheral, SPIM_STARTED);
        wait_for(peripheral, spi_time(peripheral, spim_size(peripheral)));
    } else if (task == SPIM_STOP) {
        cancel_alarm(peripheral->alarm);
        raise_event(peripheral, SPIM_STOPPED);
    }
    return task == SPIM_START || task == SPIM_STOP;
}

// TWI.

static void leave_part(Serial *serial) {
    if (serial->part.stop) serial->part.stop(serial->part.context);
    serial->part = (I2cPart){0};
    serial->state = TWI_IDLE;
    serial->is_stopping = serial->is_suspended = serial->holds_received_byte = false;
}

static bool address_part(Serial *serial) {
    Peripheral *peripheral = &serial->peripheral;
    leave_part(serial);
    int clock = selected_pin(peripheral, TWI_PSELSCL), address = WORD(peripheral, TWI_ADDRESS) & 0x7f;
    int data = selected_pin(peripheral, TWI_PSELSDA);
    bool is_stuck = data >= 0 && peripheral->machine->pins[data].outside == DRIVE_LOW;  // no start can be made
    const I2cPart *part = is_stuck ? NULL : find_i2c_part(peripheral->machine, clock, address);
    serial->index = 0;
    if (part) {
        serial->part = *part;
        return true;
    }
    if (clock == peripheral->chip->wiring->edge[EDGE_SCL] && clock != peripheral->chip->wiring->sensor_clock)
        trace_event(peripheral->machine, "i2c %d no answer", address);
    WORD(peripheral, TWI_ERRORSRC) |= TWI_ADDRESS_NACK;
    raise_event(peripheral, TWI_ERROR);
    return false;
}

static bool has_byte_to_move(const Serial *serial) {
    if (serial->is_suspended) return false;
    if (serial->state == TWI_READING) return !serial->holds_received_byte && !serial->is_stopping;
    return serial->state == TWI_WRITING && serial->has_byte_to_send;
}

static void go_on(Serial *serial) {
    Peripheral *peripheral = &serial->peripheral;
    if (serial->is_busy || !(has_byte_to_move(serial) || serial->is_stopping)) return;
    serial->is_busy = true;
    wait_for(peripheral, bit_time(WORD(peripheral, TWI_FREQUENCY), has_byte_to_move(serial) ? TWI_BYTE_BITS : 1));
}

static void move_byte(Serial *serial) {
    Peripheral *peripheral = &serial->peripheral;
    raise_event(peripheral, TWI_BB);
    serial->is_suspended |= has_shortcut(peripheral, TWI_SUSPEND_ON_BB);
    serial->is_stopping |= has_shortcut(peripheral, TWI_STOP_ON_BB);
    if (serial->state == TWI_READING) {
        WORD(peripheral, TWI_RXD) = serial->part.read(serial->part.context, serial->index++);
        serial->holds_received_byte = true;
        raise_event(peripheral, TWI_RXDREADY);
    } else if (serial->state == TWI_WRITING) {
        serial->part.write(serial->part.context, serial->index++, (uint8_t)WORD(peripheral, TWI_TXD));
        serial->has_byte_to_send = false;
        raise_event(peripheral, TWI_TXDSENT);
    }
}

static void step_twi(Serial *serial) {
    if (has_byte_to_move(serial)) {
        move_byte(serial);
    } else if (serial->is_stopping) {
        leave_part(serial);
        serial->has_byte_to_send = false;
        raise_event(&serial->peripheral, TWI_STOPPED);
    }
    serial->is_busy = false;
    go_on(serial);
}

static bool run_twi_task(Serial *serial, uint32_t task) {
    switch (task) {
    case TWI_STARTRX:
    case TWI_STARTTX:
        if (address_part(serial)) serial->state = task == TWI_STARTRX ? TWI_READING : TWI_WRITING;
        break;
    case TWI_STOP: serial->is_stopping = true; break;
    case TWI_SUSPEND:
    case TWI_RESUME: serial->is_suspended = task == TWI_SUSPEND; break;
    default: return false;
    }
    go_on(serial);
    return true;
}

// TWIM, which only other compilers' images use. Its transfers take no time.

static void stop_twim(Serial *serial) {
    leave_part(serial);
    raise_event(&serial->peripheral, TWI_STOPPED);
}

static void read_by_twim(Serial *serial) {
    Peripheral *peripheral = &serial->peripheral;
    raise_event(peripheral, TWIM_RXSTARTED);
    if (!address_part(serial)) return;
    DmaBuffer buffer = take_buffer(peripheral, NRF_RXD_PTR);
    for (int i = 0; i < (int)buffer.size; i++) buffer.bytes[i] = serial->part.read(serial->part.context, i);
    raise_event(peripheral, TWIM_LASTRX);
    if (has_shortcut(peripheral, TWIM_STOP_ON_LASTRX)) stop_twim(serial);
}

static void write_by_twim(Serial *serial) {
    Peripheral *peripheral = &serial->peripheral;
    raise_event(peripheral, TWIM_TXSTARTED);
    if (!address_part(serial)) return;
    DmaBuffer buffer = take_buffer(peripheral, NRF_TXD_PTR);
    for (int i = 0; i < (int)buffer.size; i++) serial->part.write(serial->part.context, i, buffer.bytes[i]);
    raise_event(peripheral, TWIM_LASTTX);
    if (has_shortcut(peripheral, TWIM_READ_ON_LASTTX)) read_by_twim(serial);
    if (has_shortcut(peripheral, TWIM_SUSPEND_ON_LASTTX)) raise_event(peripheral, TWI_SUSPENDED);
    if (has_shortcut(peripheral, TWIM_STOP_ON_LASTTX)) stop_twim(serial);
}

static bool run_twim_task(Serial *serial, uint32_t task) {
    switch (task) {
    case TWI_STARTRX: read_by_twim(serial); return true;
    case TWI_STARTTX: write_by_twim(serial); return true;
    case TWI_STOP: stop_twim(serial); return true;
    case TWI_SUSPEND: raise_event(&serial->peripheral, TWI_SUSPENDED); return true;
    default: return task == TWI_RESUME;
    }
}

// All modes.

static bool run_task(Peripheral *peripheral, uint32_t task) {
    if (mode(peripheral) == SPIM_ENABLED) return run_spim_task(peripheral, task);
    if (mode(peripheral) == TWIM_ENABLED) return run_twim_task((Serial *)peripheral, task);
    return mode(peripheral) == TWI_ENABLED ? run_twi_task((Serial *)peripheral, task) : !mode(peripheral);
}

static void change_mode(Serial *serial) {
    Peripheral *peripheral = &serial->peripheral;
    leave_part(serial);
    serial->is_busy = serial->has_byte_to_send = false;
    cancel_alarm(peripheral->alarm);
    uint32_t value = mode(peripheral);
    bool uses_dma = value == SPIM_ENABLED || value == TWIM_ENABLED;
    if (value && value != SPI_ENABLED && value != TWI_ENABLED && !(uses_dma && peripheral->chip->is_nrf52))
        stop_machine(peripheral->machine, "%s is enabled as %u, which the emulator does not model", peripheral->name,
                     value);
}

static void after_write(Peripheral *peripheral, uint32_t offset) {
    Serial *serial = (Serial *)peripheral;
    if (offset == NRF_ENABLE) change_mode(serial);
    if (offset == TWI_ERRORSRC) WORD(peripheral, offset) = 0;
    if (offset == SPI_TXD && mode(peripheral) == SPI_ENABLED) wait_for(peripheral, spi_time(peripheral, 1));
    if (offset == TWI_TXD && mode(peripheral) == TWI_ENABLED) {
        serial->has_byte_to_send = true;
        go_on(serial);
    }
}

static void on_read(Peripheral *peripheral, uint32_t offset) {
    if (offset != TWI_RXD || mode(peripheral) != TWI_ENABLED) return;
    ((Serial *)peripheral)->holds_received_byte = false;
    go_on((Serial *)peripheral);
}

static void on_alarm(Peripheral *peripheral) {
    if (mode(peripheral) == SPI_ENABLED) finish_spi_byte(peripheral);
    if (mode(peripheral) == SPIM_ENABLED) finish_spim((Serial *)peripheral);
    if (mode(peripheral) == TWI_ENABLED) step_twi((Serial *)peripheral);
}

static const RegisterRun registers[] = {
    {TWI_STOPPED, 2, 0},   {SPIM_ENDRX, 1, 0},           {SPIM_END, 4, 0},   {TWI_BB, 1, 0},
    {TWI_SUSPENDED, 3, 0}, {TWIM_LASTRX, 2, 0},          {NRF_SHORTS, 1, 0}, {TWI_ERRORSRC, 1, 0},
    {NRF_ENABLE, 1, 0},    {SPI_PSELSCK, 3, NRF_NO_PIN}, {SPI_RXD, 2, 0},    {SPI_FREQUENCY, 1, TWI_250_KHZ},
    {NRF_RXD_PTR, 4, 0},   {NRF_TXD_PTR, 4, 0},          {SPI_CONFIG, 1, 0}, {TWI_ADDRESS, 1, 0},
    {SPIM_ORC, 1, 0},
};

const PeripheralKind serial_kind = {sizeof(Serial),     REGISTERS(registers),
                                    .task = run_task,   .after_write = after_write,
                                    .on_read = on_read, .on_alarm = on_alarm};
