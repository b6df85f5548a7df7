// Serial ports through termios.
#define _DEFAULT_SOURCE
#include "tools/host/serial.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

struct SerialPort {
    int descriptor;
    bool has_input;  // standard input has not ended
};

// udev names a port after the product; without udev there is only the class of device.
Strings serial_ports(Arena *arena) {
    static const char *const patterns[] = {"/dev/serial/by-id/*micro[:_]bit*", "/dev/ttyACM*"};
    Strings names = {0};
    for (int i = 0; i < COUNT(patterns) && !names.count; i++) {
        glob_t found = {0};
        glob(patterns[i], 0, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++) PUSH(arena, names, format_text(arena, "%s", found.gl_pathv[j]));
        globfree(&found);
    }
    return names;
}

static void close_port(void *port) { close(((SerialPort *)port)->descriptor); }

// It is opened without blocking, since otherwise that waits for a carrier.
const char *open_serial(Arena *arena, const char *name, SerialPort **port) {
    int descriptor = open(name, O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (descriptor < 0) return strerror(errno);
    *port = arena_copy(arena, &(SerialPort){descriptor, true}, sizeof **port);
    arena_on_release(arena, close_port, *port);
    struct termios mode;
    if (tcgetattr(descriptor, &mode) != 0) return "it is not a serial port";
    cfmakeraw(&mode);
    cfsetspeed(&mode, B115200);
    mode.c_cflag = (mode.c_cflag | CLOCAL | CREAD) & ~(tcflag_t)(CSTOPB | CRTSCTS);
    return tcsetattr(descriptor, TCSANOW, &mode) == 0 && fcntl(descriptor, F_SETFL, 0) == 0 ? NULL : strerror(errno);
}

bool read_serial(SerialPort *port, Text *received) {
    for (char bytes[256];;) {
        struct pollfd sides[] = {{port->descriptor, POLLIN, 0}, {port->has_input ? STDIN_FILENO : -1, POLLIN, 0}};
        if (poll(sides, COUNT(sides), -1) < 0 && errno != EINTR) return false;
        if (sides[1].revents) {
            ssize_t typed = read(STDIN_FILENO, bytes, sizeof bytes);
            port->has_input = typed > 0 && write(port->descriptor, bytes, (size_t)typed) == typed;
        }
        if (!sides[0].revents) continue;
        ssize_t count = read(port->descriptor, bytes, sizeof bytes);
        if (count > 0) text_append(received, bytes, (size_t)count);
        return count > 0;
    }
}
