// Port of messages.ts. Text is built in fixed buffers, and a throw is a returned message.
#include <string.h>

#include "support.h"

static const char ALPHABET[] = "abcdefghijklmnopqrstuvwxyz";
static const char *const names[] = {"temp", "light", "sound", "compass"};
static int32_t total;

static char *append(char *out, const char *text) {
    while (*text) *out++ = *text++;
    *out = 0;
    return out;
}

static char *append_number(char *out, uint32_t value, int32_t digits) {
    char reversed[12];
    int32_t length = 0;
    do reversed[length++] = '0' + value % 10;
    while (value /= 10);
    while (length < digits) reversed[length++] = '0';
    while (length) *out++ = reversed[--length];
    *out = 0;
    return out;
}

static void caesar(char *out, const char *text, int32_t shift) {
    for (; *text; text++) {
        const char *place = strchr(ALPHABET, *text);
        *out++ = place ? ALPHABET[(place - ALPHABET + shift) % 26] : *text;
    }
    *out = 0;
}

static int32_t squeeze(char *result, const char *text) {
    char *out = result;
    for (int32_t run; *text; text += run) {
        for (run = 1; text[run] == *text;) run++;
        if (run > 2)
            *out++ = *text, *out++ = '*', out = append_number(out, run, 1);
        else
            for (int32_t i = 0; i < run; i++) *out++ = *text;
    }
    *out = 0;
    return out - result;
}

static const char *receive(char *field) {
    static char fault[32];
    for (char *next; field; field = next) {
        if ((next = strchr(field, ';'))) *next++ = 0;
        char *value = strchr(field, '=');
        if (!value || strchr(value + 1, '=')) return "no value";
        *value++ = 0;
        int32_t i = 0, number = 0;
        while (i < COUNT(names) && strcmp(names[i], field) != 0) i++;
        if (i == COUNT(names)) return append(append(fault, "unknown "), field), fault;
        while (*value >= '0' && *value <= '9') number = number * 10 + *value++ - '0';
        total += number;
    }
    return NULL;
}

int main(void) {
    static char message[80], secret[80], squeezed[80];
    int32_t rejected = 0, letters = 0;
    for (int32_t n = 0, count = input(60); n < count; n++) {
        char *out = message;
        for (int32_t i = 0; i < COUNT(names); i++) {
            if (i > 0) out = append(out, ";");
            out = append_number(append(append(out, names[i]), "="), (n * 37 + i * 101) % 1000, 5);
        }
        if (n % 7 == 3) out = append(out, ";oops");
        if (n % 11 == 5) append(out, ";wind=3");
        caesar(secret, message, 7);
        letters += squeeze(squeezed, secret);
        caesar(message, secret, 19);
        const char *fault = receive(message);
        if (fault) rejected += strlen(fault);
    }
    print_labelled("total ", total);
    print_labelled(" rejected ", rejected);
    print_labelled(" letters ", letters);
    print_text("\n");
}
