// sema/infer/recursion.c: finds the routines that call each other round, as parsers and walkers of trees do.
//
// These are the strongly connected components of the graph of calls, by Tarjan's method. A call may have many possible
// callees, which would join all of a large program into one, so only calls within a folder count.
#include "base/memory.h"
#include "sema/infer/plan.h"

enum { LARGEST_TELLING_CYCLE = 64 };

typedef struct Vertex {
    Routine *routine;
    const void *folder;
    Routines callees;
    size_t next_callee;
    uint32_t order, lowest;  // from one
    bool is_on_stack;
} Vertex;

typedef VECTOR(Vertex *) Vertices;

typedef struct Search {
    Vertex *vertices;  // by the number of the routine
    Vertices path, stack;
    uint32_t visit_count;
} Search;

static void enter(Search *search, Vertex *vertex) {
    const Routine *routine = vertex->routine;
    vertex->order = vertex->lowest = ++search->visit_count;
    vertex->is_on_stack = true;
    VECTOR_PUSH(&search->path, vertex);
    VECTOR_PUSH(&search->stack, vertex);
    for (const Advice *advice = routine->plan->advice; advice < routine->plan->advice + routine->ops.count; advice++) {
        for (size_t i = 0; advice->possible_callees && i < advice->possible_callees->count; i++) {
            Routine *callee = advice->possible_callees->items[i];
            if (search->vertices[callee->plan->number].folder == vertex->folder) VECTOR_PUSH(&vertex->callees, callee);
            if (callee->code == advice->callee && callee == routine) routine->plan->is_recursive = true;
        }
    }
}

static void close_component(Search *search, const Vertex *root) {
    size_t first = search->stack.count - 1;
    while (search->stack.items[first] != root) first--;
    size_t size = search->stack.count - first;
    while (search->stack.count > first) {
        Vertex *member = VECTOR_POP(&search->stack);
        member->is_on_stack = false;
        member->routine->plan->is_recursive |= size > 1 && size <= LARGEST_TELLING_CYCLE;
    }
}

static void explore(Search *search, Vertex *start) {
    for (enter(search, start); search->path.count;) {
        Vertex *vertex = VECTOR_LAST(&search->path);
        if (vertex->next_callee == vertex->callees.count) {
            search->path.count--;
            if (vertex->lowest == vertex->order) close_component(search, vertex);
            continue;
        }
        Vertex *callee = &search->vertices[vertex->callees.items[vertex->next_callee]->plan->number];
        if (!callee->order) {
            enter(search, callee);
            continue;
        }
        if (callee->is_on_stack && callee->lowest < vertex->lowest) vertex->lowest = callee->lowest;
        vertex->next_callee++;
    }
}

void find_recursion(const Program *program, size_t routine_count) {
    Search search = {NEW_ARRAY(Vertex, routine_count), .visit_count = 0};
    Map folders = {0};
    VECTOR_FOR_EACH(file, &program->files) {
        Text name = path_folder((*file)->source->path);
        map_add(&folders, name, *file);
        VECTOR_FOR_EACH(routine, &(*file)->routines)
            search.vertices[(*routine)->plan->number] = (Vertex){*routine, .folder = map_get(&folders, name)};
    }
    for (Vertex *vertex = search.vertices; vertex < search.vertices + routine_count; vertex++)
        if (!vertex->order) explore(&search, vertex);
}
