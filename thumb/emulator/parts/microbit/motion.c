// How the board is held, and the accelerometers and magnetometers that feel it.
#include <math.h>

#include "runtime/makecode/microbit/sensors.h"
#include "thumb/emulator/parts/microbit/parts.h"

// In MakeCode's axes: x is to the right, y towards the edge connector, and z out of the display.
typedef struct Vector {
    double x, y, z;
} Vector;

// The Earth's field in the middle latitudes, in nanotesla.
enum { NORTHWARD_FIELD = 20000, DOWNWARD_FIELD = 44000 };
enum { SWING_TIME = 60 * MILLISECOND, SHAKE_TIME = 600 * MILLISECOND, SHAKE_FORCE = 2 * ONE_G };
enum { REGISTER_COUNT = 0x80, OUTPUT_BYTES = 6 };

static const Vector FLAT = {0, 0, -ONE_G};

typedef struct SensorKind {
    int address, identity_register, identity, status, output;
    int mode_register, mode_field, stopped_mode;  // it measures unless the field has that value, as it does at first
    int range_register, range_shift;
    int nanotesla;  // 0 for an accelerometer
    bool is_big_endian;
    Vector signs;  // of its axes
} SensorKind;

// An accelerometer and a magnetometer for each of the names below.
static const SensorKind sensor_kinds[] = {
    {LSM303_A_ADDRESS, LSM303_WHO_AM_I_A, LSM303_A_IDENTITY, LSM303_STATUS_REG_A, LSM303_OUT_A, LSM303_CTRL_REG1_A,
     0xf0, 0, LSM303_CTRL_REG4_A, LSM303_RANGE_SHIFT, .signs = {1, -1, 1}},
    {LSM303_M_ADDRESS, LSM303_WHO_AM_I_M, LSM303_M_IDENTITY, LSM303_STATUS_REG_M, LSM303_OUT_M, LSM303_CFG_REG_A_M, 2,
     2, .nanotesla = LSM303_NANOTESLA, .signs = {1, -1, 1}},
    {MMA8653_ADDRESS, MMA8653_WHO_AM_I, MMA8653_IDENTITY, MMA8653_STATUS, MMA8653_OUT, MMA8653_CTRL_REG1, 1, 0,
     MMA8653_XYZ_DATA_CFG, .is_big_endian = true, .signs = {-1, -1, 1}},
    {MAG3110_ADDRESS, MAG3110_WHO_AM_I, MAG3110_IDENTITY, MAG3110_DR_STATUS, MAG3110_OUT, MAG3110_CTRL_REG1, 1, 0,
     .nanotesla = MAG3110_NANOTESLA, .is_big_endian = true, .signs = {-1, -1, 1}},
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
} Sensor;

typedef struct Posture {
    Motion *motion;
    Vector pull;
} Posture;

struct Motion {
    Machine *machine;
    const MicrobitWiring *wiring;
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

// A running sensor always has a new reading.
static void signal_readiness(const Sensor *sensor) {
    const uint8_t *pins = sensor->motion->wiring->sensors_ready;
    bool is_active_low = pins[0] == pins[1] || sensor->kind->address == MMA8653_ADDRESS;
    if (is_running(sensor))
        drive_pin(sensor->motion->machine, pins[sensor->kind->nanotesla != 0], is_active_low ? DRIVE_LOW : DRIVE_HIGH);
}

static void measure(Sensor *sensor) {
    const SensorKind *kind = sensor->kind;
    uint8_t *registers = sensor->registers;
    registers[kind->status] = is_running(sensor) ? SENSOR_DATA_READY : 0;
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
    if (index == 0)
        sensor->pointer = byte;
    else
        sensor->registers[next_register(sensor)] = byte;
    signal_readiness(sensor);
}

static uint8_t read_sensor(void *context, int index) {
    Sensor *sensor = context;
    if (index == 0) measure(sensor);
    int number = next_register(sensor);
    return number == sensor->kind->identity_register ? (uint8_t)sensor->kind->identity : sensor->registers[number];
}

static void fit_sensors(void *context, const InputArgument *arguments) {
    Motion *motion = context;
    for (int i = 0; i < COUNT(sensor_kinds); i++) {
        const SensorKind *kind = &sensor_kinds[i];
        motion->sensors[i] = (Sensor){.motion = motion, .kind = kind};
        motion->sensors[i].registers[kind->mode_register] = (uint8_t)kind->stopped_mode;
        add_i2c_part(motion->machine,
                     (I2cPart){motion->wiring->sensor_clock, kind->address, &motion->sensors[i],
                               i / 2 == (int)arguments[0].number ? write_sensor : NULL, read_sensor, NULL});
    }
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
    {"sensors", fit_sensors, {{INPUT_CHOICE, .choices = fitting_names}}},
};

void attach_motion_sensors(Machine *machine, Chip *chip) {
    Motion *motion = NEW(machine->arena, Motion);
    *motion = (Motion){machine, chip_wiring(chip), .pull = FLAT};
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
