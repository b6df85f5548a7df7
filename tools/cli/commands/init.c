// `thumbc init`: a new project, with a small program to start from.
#include <string.h>

#include "compiler/project/target.h"
#include "tools/cli/commands/commands.h"

// The packages are those of a new project in the editor.
static const struct {
    const char *target, *packages, *program;
} templates[] = {
    {"microbit", "core radio microphone",
     "basic.showIcon(IconNames.Heart)\n"
     "\n"
     "input.onButtonPressed(Button.A, function () {\n"
     "    basic.showString(\"Hello\")\n"
     "})\n"},
    {"arcade", "device",
     "scene.setBackgroundColor(9)\n"
     "\n"
     "const player = sprites.create(sprites.duck.duck1, SpriteKind.Player)\n"
     "player.setStayInScreen(true)\n"
     "controller.moveSprite(player)\n"},
};

static const char *new_config(Arena *arena, const char *name, const TargetKind *kind, const char *packages) {
    JsonObject config = {.text.arena = arena}, dependencies = config, versions = config;
    Strings names = split_text(arena, packages, " ");
    FOR_EACH (const char *, package, names) add_json_text(&dependencies, package, "*");
    add_json_text(&versions, "target", kind->version);
    add_json_text(&versions, "targetId", kind->id);
    add_json_text(&config, "name", name);
    add_json_member(&config, "dependencies", end_json_object(&dependencies));
    add_json_member(&config, "files", "[\"main.ts\"]");
    add_json_member(&config, "targetVersions", end_json_object(&versions));
    add_json_text(&config, "preferredEditor", "tsprj");
    return format_text(arena, "%s\n", end_json_object(&config));
}

ExitStatus init_command(Log *log, const Invocation *invocation) {
    Arena *arena = log->arena;
    int chosen = 0;
    while (chosen < COUNT(templates) && strcmp(templates[chosen].target, invocation->inputs.items[0]) != 0) chosen++;
    if (chosen == COUNT(templates) || invocation->inputs.count > 2) {
        report_error(log, (Span){0}, "thumbc init takes microbit or arcade, and then perhaps a folder");
        return STATUS_BAD_USAGE;
    }
    const char *folder = invocation->inputs.count > 1 ? LAST(invocation->inputs) : ".";
    const char *config = join_path(arena, folder, "pxt.json"), *program = join_path(arena, folder, "main.ts");
    if (is_file(config)) {
        report_error(log, (Span){0}, "'%s' is a project already: it has a pxt.json", folder);
        return STATUS_BAD_INPUT;
    }
    if (!is_file(program) && !write_text_in_folder(log, program, templates[chosen].program, WRITE_NEW))
        return STATUS_BAD_INPUT;
    const char *text = new_config(arena, path_name(real_path(arena, folder)),
                                  find_target_kind(templates[chosen].target), templates[chosen].packages);
    if (write_text_in_folder(log, config, text, WRITE_NEW))
        printf("The program is '%s'. In its folder, try `thumbc run . --play` or `thumbc flash .`\n", program);
    return STATUS_SUCCESS;
}
