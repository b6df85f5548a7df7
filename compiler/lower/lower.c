// Lowering's entry point: the top-level code, and then whatever it turns out to need.
#include "compiler/lower/lowering.h"

void note_use_at(Lowering *lowering, Span span) {
    if (is_users_source(span.source)) lowering->users_place = span;
}

void add_job(Lowering *lowering, Job job) {
    job.users_place = lowering->users_place;
    PUSH(lowering->arena, lowering->jobs, job);
}

bool is_first_report(Lowering *lowering, const void *subject) {
    if (table_get(&lowering->reported, subject)) return false;
    table_put(lowering->arena, &lowering->reported, subject, lowering);
    return true;
}

Instruction *refuse_value(Body *body, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error(body->lowering->log, span, "%s", format_text_list(body->arena, format, arguments));
    va_end(arguments);
    return undefined_value(body);
}

Symbol *find_visible(Lowering *lowering, const char *path, const Source *from) {
    return find_global(lowering->checker, path, from && !from->is_library ? from : NULL);
}

Program *lower_program(Arena *arena, Names *names, Log *log, Checker *checker, Node *const *files, int file_count,
                       const LowerOptions *options) {
    Program *program = new_program(arena, names);
    Lowering lowering = {
        .arena = arena,
        .names = names,
        .log = log,
        .checker = checker,
        .dialect = dialect_of(checker),
        .options = options,
        .program = program,
        .last_source = files[file_count - 1]->span.source,
        .files = files,
        .file_count = file_count,
        .captures = {.program = program, .checker = checker, .log = log},
    };
    if (lowering.dialect->functions_see_outer_this && program_gives_this(checker))
        lowering.applied = new_global(program, "(applied function)");
    program->main = new_function(program, "(top level)", FUNCTION_PLAIN, (Span){lowering.last_source, 0, 0});
    Body *body = lowering.top_level = begin_body(&lowering, program->main, &lowering.captures.top_level);
    for (FixedSlot slot = 0; slot < FIXED_SLOT_COUNT; slot++)
        use_member(&lowering, fixed_slot_member(program, slot), false);
    options->platform->begin_program(body);
    lowering.start = leave_gap(body);
    NodeList running = files_that_run(arena, files, file_count);
    FOR_EACH (const Node *, file, running) {
        lowering.users_place = (Span){0};
        FOR_EACH (Node *, statement, file->list) lower_top_level(body, statement);
    }
    FOR_EACH (Job, job, lowering.jobs) {
        lowering.users_place = job.users_place;
        job.run(&lowering, &job);
    }
    finish_statics_by_name(&lowering);
    options->platform->finish_program(&lowering);
    finish_function(&body->builder);
    return program;
}
