// The serial port. Bytes are sent at once, and received by interrupt into a ring that is as large as MakeCode allows.
#include "runtime/makecode/microbit/serial.h"

#include "runtime/core/buffer.h"
#include "runtime/core/heap.h"
#include "runtime/core/string.h"
#include "runtime/makecode/microbit/pins.h"

enum { EVENT_DELIMITER = 1, EVENT_BYTE = 2, RING_SIZE = 256, USB_TRANSMIT = 1001, USB_RECEIVE = 1002 };

static uint8_t ring[RING_SIZE];
static volatile uint8_t head, tail;
static volatile bool is_awaited;
static bool is_receiving;
static Root event_delimiters;

static uint32_t bytes_held(void) { return (uint8_t)(head - tail); }

static bool is_among(uint8_t byte, Value delimiters) {
    for (int32_t i = 0; i < string_length(delimiters); i++)
        if (string_code_unit(delimiters, i) == byte) return true;
    return false;
}

static void on_byte(void) {
    REGISTER(NRF_UART, UART_RXDRDY) = 0;
    uint8_t byte = REGISTER(NRF_UART, UART_RXD);
    if (bytes_held() == RING_SIZE - 1) return;
    ring[head] = byte;
    head++;
    if (event_delimiters.value && is_among(byte, event_delimiters.value)) event_post(ID_SERIAL, EVENT_DELIMITER);
    if (is_awaited) event_post(ID_SERIAL, EVENT_BYTE);
    is_awaited = false;
}

static uint32_t serial_pin(int32_t id) {
    if (id == USB_TRANSMIT || id == USB_RECEIVE) return id == USB_TRANSMIT ? WIRING.usb_transmit : WIRING.usb_receive;
    if (chip_pin(id) != NOT_WIRED) pin_claim(id, NULL);
    return chip_pin(id);
}

// The UART's pins may change only while it is disabled.
static void connect(uint32_t transmit, uint32_t receive) {
    REGISTER(NRF_UART, NRF_ENABLE) = 0;
    gpio_write(transmit, true);
    gpio_configure(transmit, PIN_OUTPUT);
    REGISTER(NRF_UART, UART_PSELTXD) = transmit;
    gpio_configure(receive, PIN_PULL_UP);
    REGISTER(NRF_UART, UART_PSELRXD) = receive;
    REGISTER(NRF_UART, NRF_ENABLE) = UART_ENABLED;
    REGISTER(NRF_UART, NRF_INTENSET) = NRF_EVENT_BIT(UART_RXDRDY);
    board_attach_interrupt(NRF_INTERRUPT(NRF_UART), on_byte);
    REGISTER(NRF_UART, UART_STARTTX) = 1;
    REGISTER(NRF_UART, UART_STARTRX) = 1;
    is_receiving = true;
}

static void start_receiving(void) {
    if (!is_receiving) connect(WIRING.usb_transmit, WIRING.usb_receive);
}

void serial_set_asleep(bool is_asleep) {
    if (is_receiving) REGISTER(NRF_UART, is_asleep ? UART_STOPRX : UART_STARTRX) = 1;
}

// The register is the rate as a fraction of 16 MHz, in its top 20 bits.
void serial_set_baud_rate(int32_t rate) {
    if (rate > 0 && rate <= 1000000) REGISTER(NRF_UART, UART_BAUDRATE) = (rate * 1024 + 15625 / 2) / 15625 << 12;
}

void serial_redirect(int32_t transmit_id, int32_t receive_id, int32_t rate) {
    uint32_t transmit = serial_pin(transmit_id), receive = serial_pin(receive_id);
    if (transmit != NOT_WIRED && receive != NOT_WIRED) connect(transmit, receive);
    serial_set_baud_rate(rate);
}

void serial_redirect_to_usb(void) { serial_redirect(USB_TRANSMIT, USB_RECEIVE, 115200); }

void serial_reserve(int32_t size) {
    (void)size;
    start_receiving();
}

void serial_write_string(Value text) {
    if (!is_string(text)) return;
    const String *flat = string_text(text);
    if (text_is_wide(flat)) return console_write(text);
    for (int32_t i = 0; i < string_length(text); i++) board_write_byte(flat->bytes[i]);
}

void serial_write_buffer(Value buffer) {
    if (!has_class(buffer, CLASS_BUFFER)) return;
    for (int32_t i = 0; i < as_buffer(buffer)->length; i++) board_write_byte(as_buffer(buffer)->bytes[i]);
}

void serial_watch_for(Value delimiters) {
    root_set(&event_delimiters, delimiters);
    start_receiving();
}

void serial_listen(Value delimiters, Value handler) {
    serial_watch_for(delimiters);
    listen_for(ID_SERIAL, EVENT_DELIMITER, handler);
}

static void await_more_than(uint32_t count) {
    is_awaited = true;
    if (bytes_held() <= count) event_wait(ID_SERIAL, EVENT_BYTE);
}

int32_t serial_bytes_waiting(void) {
    start_receiving();
    return (int32_t)bytes_held();
}

uint8_t serial_take_byte(void) {
    while (!serial_bytes_waiting()) await_more_than(0);
    return ring[tail++];
}

static Value take_bytes(uint32_t count) {
    Value buffer = buffer_new((int32_t)count);
    for (uint32_t i = 0; i < count; i++) as_buffer(buffer)->bytes[i] = ring[tail++];
    return buffer;
}

static Value take_text(uint32_t count) { return byte_text_from_buffer(take_bytes(count)); }

Value serial_read_string(void) {
    start_receiving();
    return take_text(bytes_held());
}

// The delimiter is taken but not returned. A line that fills the ring is returned as it is, or no more could come.
Value serial_read_until(Value delimiters) {
    start_receiving();
    for (;;) {
        uint32_t held = bytes_held(), length = 0;
        while (length < held && !is_among(ring[(uint8_t)(tail + length)], delimiters)) length++;
        if (length < held || held == RING_SIZE - 1) {
            Value text = take_text(length);
            tail += length < held;
            return text;
        }
        await_more_than(held);
    }
}

// With a length of 0 it takes what there is.
Value serial_read_buffer(int32_t length) {
    start_receiving();
    if (length <= 0) return take_bytes(bytes_held());
    Value buffer = buffer_new(length);
    for (int32_t i = 0; i < length; i++) as_buffer(buffer)->bytes[i] = serial_take_byte();
    return buffer;
}
