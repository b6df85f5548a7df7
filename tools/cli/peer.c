// A peer is built with the first program's options. Its console is kept until the run is over.
#include "tools/cli/peer.h"

#include "tools/cli/images.h"

struct Peer {
    Build *build;
    const Image *image;
    EmulatorOptions emulation;
    Capture console;
};

Peer *start_peer(Log *log, const Invocation *invocation, EmulatorOptions *emulation) {
    if (invocation->peer_input && !invocation->peer) report_error(log, (Span){0}, "--peer-input needs --peer");
    if (!invocation->peer || log->error_count) return NULL;
    Invocation *own = arena_copy(log->arena, invocation, sizeof *invocation);
    own->inputs = (Strings){0};
    PUSH(log->arena, own->inputs, invocation->peer);
    own->input_script = invocation->peer_input;
    if (takes_image(own)) own->board = NULL;
    Peer *peer = NEW(log->arena, Peer);
    peer->image = obtain_image(log, own, &peer->build);
    if (!peer->image) return NULL;
    begin_capture(&peer->console);
    peer->emulation = emulator_options(log, own, peer->image, peer->console.stream);
    peer->emulation.trace = emulation->trace;
    emulation->peer = &peer->emulation;
    return peer;
}

ExitStatus finish_peer(Text *out, Peer *peer, const EmulatorResult *result) {
    if (!peer) return STATUS_SUCCESS;
    Text console = end_capture(out->arena, &peer->console);
    const EmulatorResult *own = result->peer;
    if (!own) return STATUS_SUCCESS;
    if (own->leds && own->end != RUN_PANICKED) text_print(&console, "%s", own->leds);
    ExitStatus status = describe_run_end(&console, peer->build, peer->image, own);
    Strings lines = split_text(out->arena, text_string(&console), "\n");
    FOR_EACH (const char *, line, lines) text_print(out, "peer: %s\n", line);
    return status;
}
