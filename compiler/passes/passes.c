// The order of the passes.
#include "compiler/passes/passes.h"

#include <string.h>

#include "compiler/ir/print.h"
#include "compiler/ir/verify.h"
#include "compiler/passes/analysis/heat.h"
#include "compiler/passes/analysis/initialization.h"
#include "compiler/passes/count.h"
#include "compiler/passes/infer/infer.h"
#include "compiler/passes/transform/appends.h"
#include "compiler/passes/transform/assertions.h"
#include "compiler/passes/transform/bind.h"
#include "compiler/passes/transform/bounds.h"
#include "compiler/passes/transform/clone.h"
#include "compiler/passes/transform/dead_members.h"
#include "compiler/passes/transform/devirtualize.h"
#include "compiler/passes/transform/elements.h"
#include "compiler/passes/transform/expand.h"
#include "compiler/passes/transform/fill.h"
#include "compiler/passes/transform/freeze.h"
#include "compiler/passes/transform/glyphs.h"
#include "compiler/passes/transform/hoist.h"
#include "compiler/passes/transform/inline.h"
#include "compiler/passes/transform/localize.h"
#include "compiler/passes/transform/numbering.h"
#include "compiler/passes/transform/pictures.h"
#include "compiler/passes/transform/ratios.h"
#include "compiler/passes/transform/represent.h"
#include "compiler/passes/transform/scalars.h"
#include "compiler/passes/transform/shapes.h"
#include "compiler/passes/transform/simplify.h"
#include "compiler/passes/transform/versions.h"

#define ALWAYS OPTIMIZATION_COUNT

typedef struct Pass {
    const char *name;
    void (*run)(Program *program, const CompileOptions *options);
    Optimization needs;
} Pass;

// Shapes need facts, and leave them wrong.
static void shape_literals(Program *program, const CompileOptions *options) {
    if (is_enabled(options, OPTIMIZE_INFER) && give_shapes(program)) infer_facts(program, options);
}

// The new code has no facts, and its guards show nothing until those are inferred.
static void sharpen(Program *program, const CompileOptions *options) {
    infer_facts(program, options);
    if (is_enabled(options, OPTIMIZE_SIMPLIFY)) simplify(program, options);
}

static void version_hot_code(Program *program, const CompileOptions *options) {
    if (is_enabled(options, OPTIMIZE_INFER) && make_versions(program)) sharpen(program, options);
}

// Lowering and counting have no function here, but their results are shown like the others.
static const Pass passes[] = {
    {"lower", NULL, ALWAYS},
    {"bind", bind_members, ALWAYS},

    // Before any fact is known: what keeps values from mixing.
    {"simplify", simplify, OPTIMIZE_SIMPLIFY},
    {"initialization", prove_initialization, OPTIMIZE_INITIALIZATION},
    {"inline-small", inline_small_functions, OPTIMIZE_INLINE},
    {"localize", localize_globals, OPTIMIZE_LOCALIZE},
    {"clone", clone_generic_functions, OPTIMIZE_CLONE},
    {"pictures", pack_pictures, OPTIMIZE_PICTURES},

    // The first facts show the targets of calls.
    {"infer", infer_facts, OPTIMIZE_INFER},
    {"glyphs", drop_unused_glyphs, OPTIMIZE_GLYPHS},
    {"shapes", shape_literals, OPTIMIZE_SHAPES},
    {"heat", find_hot_code, OPTIMIZE_FAST_PATHS},
    {"devirtualize", devirtualize, OPTIMIZE_DEVIRTUALIZE},
    {"simplify", simplify, OPTIMIZE_SIMPLIFY},
    {"initialization", prove_initialization, OPTIMIZE_INITIALIZATION},
    {"value-numbering", reuse_values, OPTIMIZE_VALUE_NUMBERING},
    {"bounds", prove_bounds, OPTIMIZE_BOUNDS},

    // With fewer values undefined, the second are sharp enough to size the bodies by.
    {"infer", infer_facts, OPTIMIZE_INFER},
    {"simplify", simplify, OPTIMIZE_SIMPLIFY},
    {"heat", find_hot_code, OPTIMIZE_FAST_PATHS},
    {"devirtualize", devirtualize, OPTIMIZE_DEVIRTUALIZE},
    {"dead-members", remove_dead_members, OPTIMIZE_DEAD_MEMBERS},
    {"inline", inline_calls, OPTIMIZE_INLINE},
    {"localize", localize_globals, OPTIMIZE_LOCALIZE},
    {"scalars", replace_by_scalars, OPTIMIZE_SCALARS},
    {"value-numbering", reuse_values, OPTIMIZE_VALUE_NUMBERING},
    {"bounds", prove_bounds, OPTIMIZE_BOUNDS},
    {"expand", expand_natives, OPTIMIZE_EXPAND},

    // With the bodies in their final places, the third show which guards would pay.
    {"infer", infer_facts, OPTIMIZE_INFER},
    {"simplify", simplify, OPTIMIZE_SIMPLIFY},
    {"dead-members", remove_dead_members, OPTIMIZE_DEAD_MEMBERS},
    {"value-numbering", reuse_values, OPTIMIZE_VALUE_NUMBERING},
    {"bounds", prove_bounds, OPTIMIZE_BOUNDS},
    {"heat", find_hot_code, OPTIMIZE_FAST_PATHS},
    {"ratios", compute_ratios, OPTIMIZE_RATIOS},
    {"hoist", hoist_invariants, OPTIMIZE_HOIST},
    {"versions", version_hot_code, OPTIMIZE_VERSIONS},
    {"value-numbering", reuse_values, OPTIMIZE_VALUE_NUMBERING},
    {"bounds", prove_bounds, OPTIMIZE_BOUNDS},
    {"simplify", simplify, OPTIMIZE_SIMPLIFY},
    {"assert-facts", insert_assertions, ALWAYS},
    {"represent", choose_representations, ALWAYS},
    {"hoist", hoist_invariants, OPTIMIZE_HOIST},
    {"conversions", reuse_conversions, OPTIMIZE_VALUE_NUMBERING},
    {"elements", share_elements, OPTIMIZE_ELEMENTS},
    {"appends", append_in_place, OPTIMIZE_APPENDS},
    {"freeze", freeze_literals, OPTIMIZE_FREEZE},
    {"fill", fill_literals, ALWAYS},
};

static const char count_stage[] = "count";

const char *stage_name(int index) {
    return index < COUNT(passes) ? passes[index].name : index == COUNT(passes) ? count_stage : NULL;
}

static bool begin_dump(const CompileOptions *options, const char *stage) {
    if (!options->dump || (options->dump_after && strcmp(options->dump_after, stage) != 0)) return false;
    fprintf(options->dump, "=== after %s\n", stage);
    return true;
}

const CountedProgram *run_passes(Program *program, const CompileOptions *options) {
    for (const Pass *pass = passes; pass < passes + COUNT(passes); pass++) {
        if (pass->needs != ALWAYS && !is_enabled(options, pass->needs)) continue;
        if (pass->run) pass->run(program, options);
        if (begin_dump(options, pass->name))
            print_program(options->dump, program);  // first, so that broken IR can be read
        if (options->verify) verify_program(program, pass->name);
    }
    const CountedProgram *counted = count_program(program, options);
    if (begin_dump(options, count_stage)) print_counts(options->dump, counted);
    return counted;
}
