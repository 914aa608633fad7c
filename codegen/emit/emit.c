#include "codegen/emit/emit.h"

#include "codegen/emit/emitter.h"
#include "codegen/passes/passes.h"
#include "codegen/translate/translate.h"

typedef struct Graphs {
    Graph *usual;
    Graph *frameless;  // or NULL
} Graphs;

static Graph *optimized(const Program *program, const Routine *routine, Translation translation) {
    Graph *graph = translate_routine(program, routine, translation);
    optimize_graph(graph);
    return graph;
}

// A recursion that only looks at things needs no frames: should a guard fail, all of it can be done over with them.
static Graphs graphs_for(const Program *program, const Routine *routine, const CodegenOptions *options) {
    Graphs graphs = {0};
    bool is_recording = options->profile_path;
    if (!is_recording && !options->has_debug_info && routine->plan->is_favoured && routine_may_be_frameless(routine))
        graphs.frameless = optimized(program, routine, (Translation){.is_frameless = true});
    if (graphs.frameless && !graph_has_no_effects(graphs.frameless)) graphs.frameless = NULL;
    graphs.usual = optimized(program, routine, (Translation){is_recording, .has_frameless_version = graphs.frameless});
    return graphs;
}

static void define_frameless(Module *module, const Routine *routine, const Graph *graph) {
    Ir function = fast_function(module, routine, true);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    // Made into a loop, an endless recursion would never overflow the stack.
    LLVMAddTargetDependentFunctionAttr(function, "disable-tail-calls", "true");
    emit_graph(module, graph, function);
}

void fast_define(Module *module, const Program *program, const Routine *routine) {
    Graphs graphs = graphs_for(program, routine, module->options);
    if (routine->plan->form == FAST_BODY) {
        emit_graph(module, graphs.usual,
                   module_function(module, version_name(module, routine, VERSION_FAST), body_type(module)));
        return;
    }
    if (graphs.frameless) define_frameless(module, routine, graphs.frameless);
    emit_graph(module, graphs.usual, fast_function(module, routine, false));
    define_entry(module, routine);
}

void fast_print(FILE *stream, const Program *program, const Routine *routine, const CodegenOptions *options) {
    Graphs graphs = graphs_for(program, routine, options);
    graph_print(stream, graphs.usual);
    if (graphs.frameless) graph_print(stream, graphs.frameless);
}
