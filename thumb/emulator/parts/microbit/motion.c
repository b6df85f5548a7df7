// How the board is held, and the accelerometers and magnetometers that feel it.
#include <math.h>

#include "runtime/makecode/microbit/sensors.h"
#include "thumb/emulator/parts/microbit/parts.h"

// In MakeCode's axes: x is to the right, y towards the edge connector, and z out of the display.
// MakeCode's magnetic force is the opposite of the field in these axes.
typedef struct Vector {
    double x, y, z;
} Vector;

// The Earth's field in the middle latitudes, in nanotesla.
enum { NORTHWARD_FIELD = 20000, DOWNWARD_FIELD = 44000 };
enum { SWING_TIME = 60 * MILLISECOND, SHAKE_TIME = 600 * MILLISECOND, SHAKE_FORCE = 2 * ONE_G };
enum { REGISTER_COUNT = 0x80, OUTPUT_BYTES = 6 };

// An LSM303 reads as zeros until it has had power for this long.
enum { BOOT_TIME = 6400 * MICROSECOND };

// A part that was cut off at the start of a byte of zeros holds the data line low for this many clocks.
enum { STUCK_CLOCKS = 8 };

static const Vector FLAT = {0, 0, -ONE_G};

typedef struct SensorKind {
    int address, identity_register, identity, status, output;
    int mode_register, mode_field, stopped_mode;  // it measures unless the field has that value, as it does at first
    int range_register, range_shift;
    int nanotesla;  // 0 for an accelerometer
    bool is_big_endian;
    Vector signs;                     // of its axes
    int rate_shift, hertz[8];         // the rates that a field of the mode register chooses from
    int signal_register, signal_bit;  // the bit that sends "data ready" to its pin; 0 if it always goes there
} SensorKind;

// An accelerometer and a magnetometer for each of the names below.
static const SensorKind sensor_kinds[] = {
    {LSM303_A_ADDRESS,
     LSM303_WHO_AM_I_A,
     LSM303_A_IDENTITY,
     LSM303_STATUS_REG_A,
     LSM303_OUT_A,
     LSM303_CTRL_REG1_A,
     0xf0,
     0,
     LSM303_CTRL_REG4_A,
     LSM303_RANGE_SHIFT,
     .signs = {1, -1, 1},
     4,
     {1, 1, 10, 25, 50, 100, 200, 400},
     LSM303_CTRL_REG3_A,
     0x10},
    {LSM303_M_ADDRESS,
     LSM303_WHO_AM_I_M,
     LSM303_M_IDENTITY,
     LSM303_STATUS_REG_M,
     LSM303_OUT_M,
     LSM303_CFG_REG_A_M,
     2,
     2,
     .nanotesla = LSM303_NANOTESLA,
     .signs = {-1, 1, -1},
     2,
     {10, 20, 50, 100, 10, 20, 50, 100},
     LSM303_CFG_REG_C_M,
     1},
    {MMA8653_ADDRESS,
     MMA8653_WHO_AM_I,
     MMA8653_IDENTITY,
     MMA8653_STATUS,
     MMA8653_OUT,
     MMA8653_CTRL_REG1,
     1,
     0,
     MMA8653_XYZ_DATA_CFG,
     .is_big_endian = true,
     .signs = {-1, -1, 1},
     3,
     {800, 400, 200, 100, 50, 12, 6, 2},
     MMA8653_CTRL_REG4,
     1},
    {MAG3110_ADDRESS,
     MAG3110_WHO_AM_I,
     MAG3110_IDENTITY,
     MAG3110_DR_STATUS,
     MAG3110_OUT,
     MAG3110_CTRL_REG1,
     1,
     0,
     .nanotesla = MAG3110_NANOTESLA,
     .is_big_endian = true,
     .signs = {1, 1, 1},
     5,
     {80, 40, 20, 10, 5, 3, 1, 1}},
};

static const char *const fitting_names[] = {"lsm303", "mma8653", "none", NULL};

static const struct {
    const char *name, *keys;
    Vector pull;
} postures[] = {
    {"tilt-left", KEY_LEFT, {-ONE_G, 0, 0}}, {"tilt-right", KEY_RIGHT, {ONE_G, 0, 0}},
    {"logo-down", KEY_UP, {0, -ONE_G, 0}},   {"logo-up", KEY_DOWN, {0, ONE_G, 0}},
    {"face-down", "f", {0, 0, ONE_G}},
};

typedef struct Motion Motion;

typedef struct Sensor {
    Motion *motion;
    const SensorKind *kind;
    uint8_t registers[REGISTER_COUNT];
    int pointer;
    bool has_reading;
    Alarm *next_reading;
} Sensor;

typedef struct Posture {
    Motion *motion;
    Vector pull;
} Posture;

struct Motion {
    Machine *machine;
    const MicrobitWiring *wiring;
    InterruptLine *shared_line;  // NULL on a v1, where each sensor has its own
    int stuck_clocks;
    bool was_clock_low;
    Vector pull;
    double heading;
    Nanoseconds shake_end;
    Sensor sensors[COUNT(sensor_kinds)];
    Posture postures[COUNT(postures)];
};

static Vector mix(double a, Vector u, double b, Vector v) {
    return (Vector){a * u.x + b * v.x, a * u.y + b * v.y, a * u.z + b * v.z};
}

static Vector cross(Vector u, Vector v) {
    return (Vector){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static Vector direction(Vector vector, Vector otherwise) {
    double length = sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
    return length > 0 ? mix(1 / length, vector, 0, vector) : otherwise;
}

static Vector magnetic_field(const Motion *motion) {
    Vector down = direction(motion->pull, (Vector){0, 0, -1});
    Vector right = direction(cross((Vector){0, -1, 0}, down), (Vector){1, 0, 0}), forward = cross(down, right);
    double angle = motion->heading * acos(-1) / 180;
    return mix(NORTHWARD_FIELD, mix(cos(angle), forward, -sin(angle), right), DOWNWARD_FIELD, down);
}

static Vector acceleration(const Motion *motion) {
    Nanoseconds now = machine_time(motion->machine);
    Vector pull = motion->pull;
    if (now < motion->shake_end) pull.x += (motion->shake_end - now) / SWING_TIME % 2 ? SHAKE_FORCE : -SHAKE_FORCE;
    return pull;
}

static bool is_running(const Sensor *sensor) {
    return (sensor->registers[sensor->kind->mode_register] & sensor->kind->mode_field) != sensor->kind->stopped_mode;
}

static void set_readiness(Sensor *sensor, bool has_reading) {
    const SensorKind *kind = sensor->kind;
    const Motion *motion = sensor->motion;
    sensor->has_reading = has_reading;
    bool signals = has_reading && (!kind->signal_bit || sensor->registers[kind->signal_register] & kind->signal_bit);
    if (motion->shared_line) {
        pull_line(motion->shared_line, kind->nanotesla ? LINE_MAGNETOMETER : LINE_ACCELEROMETER, signals);
    } else {
        bool is_high = signals != (kind->address == MMA8653_ADDRESS);
        drive_pin(motion->machine, motion->wiring->sensors_ready[kind->nanotesla != 0],
                  is_high ? DRIVE_HIGH : DRIVE_LOW);
    }
}

static void finish_reading(void *sensor) { set_readiness(sensor, true); }

// Readings come at whole multiples of the period.
static void await_reading(Sensor *sensor) {
    const SensorKind *kind = sensor->kind;
    Nanoseconds period =
        1000ULL * MILLISECOND / kind->hertz[sensor->registers[kind->mode_register] >> kind->rate_shift & 7];
    set_readiness(sensor, false);
    set_alarm(sensor->next_reading,
              is_running(sensor) ? (machine_time(sensor->motion->machine) / period + 1) * period : NEVER);
}

static void measure(Sensor *sensor) {
    const SensorKind *kind = sensor->kind;
    uint8_t *registers = sensor->registers;
    registers[kind->status] = sensor->has_reading ? SENSOR_DATA_READY : 0;
    if (!is_running(sensor)) return;
    int range = registers[kind->range_register] >> kind->range_shift & 3;
    double scale = kind->nanotesla ? 1.0 / kind->nanotesla : 1 << ACCELERATION_SHIFT >> range;
    Vector felt = kind->nanotesla ? magnetic_field(sensor->motion) : acceleration(sensor->motion);
    double axes[] = {felt.x * kind->signs.x, felt.y * kind->signs.y, felt.z * kind->signs.z};
    for (int i = 0; i < OUTPUT_BYTES; i++) {
        uint16_t reading = (uint16_t)lround(fmax(INT16_MIN, fmin(INT16_MAX, axes[i / 2] * scale)));
        registers[kind->output + i] = (uint8_t)(reading >> 8 * (i % 2 != kind->is_big_endian));
    }
}

static int next_register(Sensor *sensor) {
    int number = sensor->pointer % REGISTER_COUNT;
    bool advances = sensor->kind->address != LSM303_A_ADDRESS || sensor->pointer & LSM303_AUTO_INCREMENT;
    sensor->pointer = (sensor->pointer & LSM303_AUTO_INCREMENT) | (number + advances) % REGISTER_COUNT;
    return number;
}

static void write_sensor(void *context, int index, uint8_t byte) {
    Sensor *sensor = context;
    if (index == 0) {
        sensor->pointer = byte;
    } else {
        sensor->registers[next_register(sensor)] = byte;
        await_reading(sensor);
    }
}

static uint8_t read_sensor(void *context, int index) {
    Sensor *sensor = context;
    if (index == 0) measure(sensor);
    int number = next_register(sensor);
    if (number == sensor->kind->output) await_reading(sensor);
    bool is_booting = sensor->kind->address == LSM303_A_ADDRESS && machine_time(sensor->motion->machine) < BOOT_TIME;
    if (is_booting) return 0;
    return number == sensor->kind->identity_register ? (uint8_t)sensor->kind->identity : sensor->registers[number];
}

static void fit_sensors(void *context, const InputArgument *arguments) {
    Motion *motion = context;
    for (int i = 0; i < COUNT(sensor_kinds); i++) {
        const SensorKind *kind = &sensor_kinds[i];
        Alarm *alarm = motion->sensors[i].next_reading;
        if (!alarm) alarm = new_alarm(motion->machine, finish_reading, &motion->sensors[i]);
        cancel_alarm(alarm);
        motion->sensors[i] = (Sensor){.motion = motion, .kind = kind, .next_reading = alarm};
        motion->sensors[i].registers[kind->mode_register] = (uint8_t)kind->stopped_mode;
        add_i2c_part(motion->machine,
                     (I2cPart){motion->wiring->sensor_clock, kind->address, &motion->sensors[i],
                               i / 2 == (int)arguments[0].number ? write_sensor : NULL, read_sensor, NULL});
    }
}

static void jam_bus(void *context, const InputArgument *arguments) {
    (void)arguments;
    Motion *motion = context;
    motion->stuck_clocks = STUCK_CLOCKS;
    drive_pin(motion->machine, motion->wiring->sensor_data, DRIVE_LOW);
}

static void follow_clock(void *context) {
    Motion *motion = context;
    bool is_low = pin_output(motion->machine, motion->wiring->sensor_clock) == DRIVE_LOW;
    if (is_low && !motion->was_clock_low && motion->stuck_clocks && --motion->stuck_clocks == 0)
        drive_pin(motion->machine, motion->wiring->sensor_data, DRIVE_NONE);
    motion->was_clock_low = is_low;
}

static void hold_posture(void *context, bool is_held) {
    const Posture *posture = context;
    posture->motion->pull = is_held ? posture->pull : FLAT;
}

static void tilt(void *context, const InputArgument *arguments) {
    ((Motion *)context)->pull = (Vector){arguments[0].number, arguments[1].number, arguments[2].number};
}

static void turn(void *context, const InputArgument *arguments) { ((Motion *)context)->heading = arguments[0].number; }

static void shake(void *context, bool starts) {
    Motion *motion = context;
    if (starts) motion->shake_end = machine_time(motion->machine) + SHAKE_TIME;
}

#define FORCE \
    { INPUT_NUMBER, .least = -16 * ONE_G, .most = 16 * ONE_G }

static const InputCommand commands[] = {
    {"tilt", tilt, {FORCE, FORCE, FORCE}},
    {"heading", turn, {{INPUT_NUMBER, .most = 360}}},
    {"sensors stuck", jam_bus, {{.kind = INPUT_END}}},
    {"sensors", fit_sensors, {{INPUT_CHOICE, .choices = fitting_names}}},
};

void attach_motion_sensors(Machine *machine, Chip *chip, InterruptLine *shared_line) {
    Motion *motion = NEW(machine->arena, Motion);
    *motion = (Motion){machine, chip_wiring(chip), shared_line, .pull = FLAT};
    watch_pins(machine, 1ULL << chip_wiring(chip)->sensor_clock, follow_clock, motion);
    pull_pin_up(machine, chip_wiring(chip)->sensor_clock);
    pull_pin_up(machine, chip_wiring(chip)->sensor_data);
    fit_sensors(motion, &(InputArgument){0});
    bool has_keys = !machine->options->has_shield;  // the shield's buttons take the same ones
    for (int i = 0; i < COUNT(postures); i++) {
        motion->postures[i] = (Posture){motion, postures[i].pull};
        add_button(machine, (ButtonModel){postures[i].name, has_keys ? postures[i].keys : "", &motion->postures[i],
                                          hold_posture});
    }
    add_button(machine, (ButtonModel){"shake", has_keys ? "s" : "", motion, shake});
    add_input_commands(machine, commands, COUNT(commands), motion);
}
