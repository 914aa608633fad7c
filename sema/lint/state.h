// sema/lint/state.h: shared by the parts of the survey.
#pragma once

#include "sema/lint/survey.h"

typedef enum EntityKind { ENTITY_CLASS, ENTITY_FUNCTION, ENTITY_CONSTANT, ENTITY_FILE, ENTITY_METHOD } EntityKind;
typedef enum Reach { REACH_NONE, REACH_POSSIBLE, REACH_DIRECT } Reach;
typedef struct Entity Entity;

typedef struct Use {
    Entity *target;
    Reach reach;        // that the use passes on
    const char *label;  // for the graph, or NULL
} Use;

// Something that is declared, with the code that is written in it.
struct Entity {
    EntityKind kind;
    size_t number;
    Text name;
    const File *file;
    Entity *owner;     // a method's class; otherwise the file
    Entity *namesake;  // another declaration of the same name
    const ClassDeclaration *class;
    const Code *code;
    VECTOR(Entity *) methods;
    VECTOR(Use) uses;
    Paths called_names;  // of methods, in lower case, on objects whose class is unknown
    Findings findings;
    Reach reach;
};

struct Survey {
    const Program *program;
    VECTOR(Entity *) entities;
    Map by_name[ENTITY_CONSTANT + 1];
    Map by_origin;               // from a File, a declaring Node or a method's Code
    Map methods;                 // from a name in lower case to the first of its namesakes
    Map global_variables;        // a set of the names in `global` statements, and GLOBALS if that is used
    Map wrappers;                // a set of the schemes, in lower case, that the program registers
    bool registers_any_wrapper;  // under a name that it computes
};

// Where the walk has got to.
typedef struct Place {
    Survey *survey;
    Entity *entity;
    const ClassDeclaration *class;  // that `self` certainly means, or NULL
    const Code *code;               // of the innermost function, unless that is a closure or a hook
    Map *variables;                 // from a name to the one Node that gives it its value; NULL if several do
    const Map *tested;              // see survey_tested_names
    bool is_strict, is_own;
    bool is_in_branch;    // in a function, or under a condition whose value is unknown
    bool is_conditional;  // a dependency may well run the entity without coming here
} Place;

CHECK_FORMAT(5, 6)
void survey_report(const Place *place, Gravity gravity, const char *kind, const Node *node, const char *format, ...);
void survey_use(const Place *place, Entity *target, Reach reach, const char *label);

// symbols.c

void survey_declare_all(Survey *survey);
Entity *survey_find(const Survey *survey, EntityKind kind, Text name);
bool is_builtin(EntityKind kind, Text name);
// The extension of PHP that has a builtin of this name, which tusk lacks. NULL if there is none.
const char *absent_extension_of(Text name);
// What a NAME of a function or constant means: its name in the namespace if that is declared, or else the global one.
Text survey_resolve(const Survey *survey, EntityKind kind, const Node *name);
// The text of a string literal or of `Name::class`, without a leading backslash. NULL bytes for anything else.
Text literal_name(const Node *node);

// These give NULL unless there is exactly one.
const Code *survey_function(const Survey *survey, const Node *name);
const ClassDeclaration *survey_class_named(const Survey *survey, Text name);
const ClassDeclaration *survey_class(const Place *place, const Node *name);

// A class, then its traits, its ancestors with theirs, and all their interfaces.
typedef struct Ancestry {
    VECTOR(const ClassDeclaration *) classes;
    bool is_partial;  // some are unknown
} Ancestry;

Ancestry survey_ancestry(const Survey *survey, const ClassDeclaration *class);
bool ancestry_has(const Ancestry *ancestry, Text name);
// The nearest, apart from those that an interface or a trait only requires. NULL if a trait's rule has a say.
const Code *ancestry_method(const Ancestry *ancestry, Text name);
// Whether it has one by that name or may have: through a trait's rule, an unknown ancestor, or being an enum.
bool ancestry_may_implement(const Ancestry *ancestry, Text name);

// guards.c

typedef enum Truth { TRUTH_UNKNOWN, TRUTH_FALSE, TRUTH_TRUE } Truth;

// What tests such as function_exists() and PHP_VERSION_ID make of a condition.
Truth survey_truth(const Survey *survey, const Node *condition);
// Whether the statement never goes on to the next one.
bool survey_ends(const Survey *survey, const Node *statement);
// The names, in lower case, that a file tests for in a way that may guard code elsewhere in it. "::" stands for
// any class constant.
Map *survey_tested_names(const Node *tree, bool counts_all);

// calls.c

Map *survey_variables(const Survey *survey, const Node *function_or_file);
// For a CALL, a NEW, or any call of a method.
void survey_call(const Place *place, const Node *call);

// facilities.c

typedef enum FacilityKind { FACILITY_EXTENSION, FACILITY_WRAPPER, FACILITY_TRANSPORT } FacilityKind;
extern const char *const facility_names[];

typedef struct Facility {
    FacilityKind kind;
    Text name;
} Facility;

// The expression for the name, if the node is a call such as extension_loaded($name); otherwise NULL.
const Node *facility_tested_by(const Node *node, FacilityKind *kind);
Truth facility_is_present(const Survey *survey, Facility facility);
// The extension that has it, if --without keeps that out of the program; otherwise NULL.
const char *facility_left_out_with(const Survey *survey, Facility facility);

// requirements.c

// For a condition whose known value makes `consequence` run.
void survey_requirement(const Place *place, const Node *condition, const Node *consequence);
// For the statement of a block at `index`, which may test each name of a list.
void survey_listed_requirements(const Place *place, const Node *block, uint32_t index);
// For a CALL of a known function, which may open an address.
void survey_address(const Place *place, const Node *call, const Code *callee);

// reach.c
