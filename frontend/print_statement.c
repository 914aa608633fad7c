// frontend/print_statement.c: statements and declarations as PHP prints them, inside a closure or an anonymous class.
#include "frontend/print_state.h"

static void print_statement(Printer *printer, const Node *node);

void ast_print_indentation(Printer *printer) { text_append_format(&printer->output, "%*s", 4 * printer->depth, ""); }

static void print_indented(Printer *printer, const Node *statement) {
    printer->depth++;
    print_statement(printer, statement);
    printer->depth--;
}

void ast_print_body(Printer *printer, const Node *body) {
    ast_print_template(printer, " {\n");
    print_indented(printer, body);
    ast_print_indentation(printer);
    ast_print_template(printer, "}");
}

// Declarations

static void print_attributes(Printer *printer, const Node *attributes, bool on_own_lines) {
    NODE_FOR_EACH(attribute, attributes) {
        ast_print_template(printer, attribute->flags & AST_STARTS_GROUP ? "#[%e" : ", %e", attribute->attribute.name);
        if (attribute->attribute.arguments) ast_print_template(printer, "(%e)", attribute->attribute.arguments);
        uint32_t next = attribute_index + 1;
        if (next < attributes->count && !(attributes->items[next]->flags & AST_STARTS_GROUP)) continue;
        ast_print_template(printer, on_own_lines ? "]\n" : "] ");
        if (on_own_lines) ast_print_indentation(printer);
    }
}

static void print_modifiers(Printer *printer, uint32_t flags) {
    for (uint32_t modifier = 1; modifier & AST_MODIFIERS; modifier <<= 1)
        if (flags & modifier) ast_print_template(printer, "%s ", modifier_spelling(modifier));
}

static uint32_t with_visibility(uint32_t flags) { return flags & AST_VISIBILITY ? flags : flags | AST_PUBLIC; }
static const char *reference_mark(const Node *node) { return node->flags & AST_BY_REFERENCE ? "&" : ""; }

static void print_optional(Printer *printer, const char *template, const Node *node) {
    if (node) ast_print_template(printer, template, node);
}

// The name of a function, class or constant, without the namespace that resolve_names put before it.
static const char *declared_name(const Node *name) {
    return (name->kind == NODE_NAME ? name->written : name->text).bytes;
}

// Where PHP prints a class without its leading backslash.
static const char *bare_name(const Node *name) { return name->written.bytes + (name->written.bytes[0] == '\\'); }

static void print_hook(Printer *printer, const Node *hook) {
    const Node *body = hook->function.body;
    print_modifiers(printer, hook->flags);
    ast_print_template(printer, "%s", text_lower(hook->function.name->text).bytes);
    ast_print_template(printer, !body ? ";" : body->kind == NODE_BLOCK ? "%b" : " => %e;", body);
}

void ast_print_parameter(Printer *printer, const Node *parameter) {
    print_attributes(printer, parameter->parameter.attributes, false);
    print_modifiers(printer, parameter->flags);
    print_optional(printer, "%e ", parameter->parameter.type);
    ast_print_template(printer, "%s%s$%t", reference_mark(parameter), parameter->flags & AST_SPREAD ? "..." : "",
                       parameter->parameter.name);
    print_optional(printer, " = %e", parameter->parameter.default_value);
    print_optional(printer, "%b", parameter->parameter.hooks);
}

void ast_print_function(Printer *printer, const Node *function) {
    const Node *name = function->function.name;
    bool is_arrow = function->kind == NODE_ARROW_FUNCTION;
    print_attributes(printer, function->function.attributes, name != NULL);
    print_modifiers(printer, function->kind == NODE_METHOD ? with_visibility(function->flags) : function->flags);
    ast_print_template(printer, "%s%s%s(%l)", is_arrow ? "fn" : "function ", reference_mark(function),
                       name ? declared_name(name) : "", function->function.parameters);
    NODE_FOR_EACH(use, function->function.uses)
        ast_print_template(printer, use_index ? ", %s$%t" : " use(%s$%t", reference_mark(use), use);
    if (function->function.uses) ast_print_template(printer, ")");
    print_optional(printer, ": %e", function->function.return_type);
    ast_print_template(printer, is_arrow ? " => %e" : function->function.body ? "%b" : ";", function->function.body);
    if (name) ast_print_template(printer, "\n");
}

static void print_class_rest(Printer *printer, const Node *class) {
    print_optional(printer, " extends %e", class->class.parent);
    NODE_FOR_EACH(name, class->class.interfaces)
        ast_print_template(printer, name_index ? ", %s" : " implements %s", bare_name(name));
    ast_print_body(printer, class->class.members);
}

void ast_print_anonymous_class(Printer *printer, const Node *new) {
    const Node *arguments = new->new.arguments;
    ast_print_template(printer, "new ");
    print_attributes(printer, new->new.class->class.attributes, false);
    ast_print_template(printer, arguments->count || arguments->kind != NODE_ARGUMENTS ? "class(%e)" : "class",
                       arguments);
    print_class_rest(printer, new->new.class);
}

static void print_class(Printer *printer, const Node *class) {
    uint32_t flags = class->flags;
    print_attributes(printer, class->class.attributes, true);
    print_modifiers(printer, flags);
    const char *keyword = flags & AST_INTERFACE ? "interface"
                          : flags & AST_TRAIT   ? "trait"
                          : flags & AST_ENUM    ? "enum"
                                                : "class";
    ast_print_template(printer, "%s %s", keyword, declared_name(class->class.name));
    print_optional(printer, ": %e", class->class.backing_type);
    print_class_rest(printer, class);
    ast_print_template(printer, "\n");
}

static void print_declarators(Printer *printer, const Node *declarators, const char *sigil) {
    NODE_FOR_EACH(declarator, declarators) {
        ast_print_template(printer, "%s%s%s", declarator_index ? ", " : "", sigil,
                           declared_name(declarator->declarator.name));
        print_optional(printer, " = %e", declarator->declarator.value);
        print_optional(printer, "%b", declarator->declarator.hooks);
    }
}

static void print_group(Printer *printer, const Node *group) {
    bool is_constant = group->kind == NODE_CLASS_CONSTANTS;
    print_attributes(printer, group->group.attributes, true);
    print_modifiers(printer, is_constant ? with_visibility(group->flags & AST_VISIBILITY)
                                         : group->flags & ~(AST_ABSTRACT | AST_FINAL));
    if (is_constant) ast_print_template(printer, "const ");
    print_optional(printer, "%e ", group->group.type);
    print_declarators(printer, group->group.declarators, is_constant ? "" : "$");
    if (!group->group.declarators->items[0]->declarator.hooks) ast_print_template(printer, ";");
}

static void print_trait_alias(Printer *printer, const Node *alias) {
    print_optional(printer, "%t::", alias->trait_alias.trait);
    ast_print_template(printer, "%t as", alias->trait_alias.method);
    if (alias->flags) ast_print_template(printer, " %s", modifier_spelling(alias->flags));
    ast_print_template(printer, alias->trait_alias.alias ? " %t;" : ";", alias->trait_alias.alias);
}

static void print_member(Printer *printer, const Node *node) {
    switch (node->kind) {
    case NODE_HOOK: print_hook(printer, node); break;
    case NODE_TRAIT_ALIAS: print_trait_alias(printer, node); break;
    case NODE_TRAIT_USE:
        ast_print_template(printer, node->trait_use.adaptations ? "use %l%b" : "use %l;", node->trait_use.traits,
                           node->trait_use.adaptations);
        break;
    case NODE_TRAIT_PRECEDENCE:
        ast_print_template(printer, "%t::%t insteadof %l;", node->trait_precedence.trait, node->trait_precedence.method,
                           node->trait_precedence.excluded);
        break;
    case NODE_ENUM_CASE:
        print_attributes(printer, node->enum_case.attributes, true);
        ast_print_template(printer, node->enum_case.value ? "case %t = %e;" : "case %t;", node->enum_case.name,
                           node->enum_case.value);
        break;
    default: print_group(printer, node);
    }
}

// Control flow

// An `else` whose body is an `if` continues the same chain.
static void print_if(Printer *printer, const Node *branches) {
    NODE_FOR_EACH(branch, branches) {
        const Node *body = branch->if_branch.body;
        if (branch->if_branch.condition)
            ast_print_template(printer, branch_index ? " elseif (%e)%b" : "if (%e)%b", branch->if_branch.condition,
                               body);
        else
            ast_print_template(printer, body->kind == NODE_IF ? " else " : " else%b", body);
        if (!branch->if_branch.condition && body->kind == NODE_IF) print_if(printer, body);
    }
}

static void print_for(Printer *printer, const Node *loop) {
    const Node *conditions = loop->for_loop.conditions;
    const Node *steps = loop->for_loop.steps;
    ast_print_template(printer, "for (%l;%s%l;%s%l)%b", loop->for_loop.initial, conditions->count ? " " : "",
                       conditions, steps->count ? " " : "", steps, loop->for_loop.body);
}

static void print_foreach(Printer *printer, const Node *loop) {
    ast_print_template(printer, "foreach (%e as %s", loop->foreach.subject,
                       loop->flags & AST_KEY_BY_REFERENCE ? "&" : "");
    print_optional(printer, "%e => ", loop->foreach.key);
    ast_print_template(printer, "%s%e)%b", reference_mark(loop), loop->foreach.value, loop->foreach.body);
}

static void print_try(Printer *printer, const Node *statement) {
    ast_print_template(printer, "try%b", statement->try.body);
    NODE_FOR_EACH(clause, statement->try.catches) {
        NODE_FOR_EACH(class, clause->catch.classes)
            ast_print_template(printer, class_index ? " | %s" : " catch (%s", bare_name(class));
        print_optional(printer, " $%t", clause->catch.variable);
        ast_print_template(printer, ")%b", clause->catch.body);
    }
    print_optional(printer, " finally%b", statement->try.finally);
}

static void print_declare(Printer *printer, const Node *declare) {
    ast_print_template(printer, "declare(");
    print_declarators(printer, declare->declare.directives, "");
    ast_print_template(printer, declare->declare.body ? ")%b" : ");", declare->declare.body);
}

static void print_keyword_statement(Printer *printer, const char *keyword, const Node *node) {
    ast_print_template(printer, node->statement.value ? "%s %e;" : "%s;", keyword, node->statement.value);
}

static void print_line(Printer *printer, const Node *node) {
    switch (node->kind) {
    case NODE_EXPRESSION_STATEMENT: ast_print_template(printer, "%e;", node->statement.value); break;
    case NODE_ECHO: print_keyword_statement(printer, "echo", node); break;
    case NODE_RETURN: print_keyword_statement(printer, "return", node); break;
    case NODE_BREAK: print_keyword_statement(printer, "break", node); break;
    case NODE_CONTINUE: print_keyword_statement(printer, "continue", node); break;
    case NODE_GLOBAL: print_keyword_statement(printer, "global", node); break;
    case NODE_UNSET: ast_print_template(printer, "unset(%e);", node->statement.value); break;
    case NODE_STATIC_VARIABLE:
        ast_print_template(printer, node->static_variable.value ? "static $%t = %e;" : "static $%t;",
                           node->static_variable.name, node->static_variable.value);
        break;
    case NODE_IF: print_if(printer, node); break;
    case NODE_WHILE:
        ast_print_template(printer, "while (%e)%b", node->while_loop.condition, node->while_loop.body);
        break;
    case NODE_DO_WHILE:
        ast_print_template(printer, "do%b while (%e);", node->do_while.body, node->do_while.condition);
        break;
    case NODE_FOR: print_for(printer, node); break;
    case NODE_FOREACH: print_foreach(printer, node); break;
    case NODE_SWITCH:
        ast_print_template(printer, "switch (%e)%b", node->switch_statement.subject, node->switch_statement.cases);
        break;
    case NODE_SWITCH_CASE:
        ast_print_template(printer, node->switch_case.value ? "case %e:" : "default:", node->switch_case.value);
        break;
    case NODE_TRY: print_try(printer, node); break;
    case NODE_LABEL: ast_print_template(printer, "%t:", node->label.name); break;
    case NODE_GOTO: ast_print_template(printer, "goto %t;", node->label.name); break;
    case NODE_DECLARE: print_declare(printer, node); break;
    case NODE_FUNCTION:
    case NODE_METHOD: ast_print_function(printer, node); break;
    case NODE_CLASS: print_class(printer, node); break;
    default: print_member(printer, node);
    }
}

static void print_statement(Printer *printer, const Node *node) {
    if (node->kind == NODE_BLOCK || node->kind == NODE_LIST || node->kind == NODE_EMPTY_STATEMENT) {
        NODE_FOR_EACH(inner, node) print_statement(printer, inner);
        return;
    }
    ast_print_indentation(printer);
    print_line(printer, node);
    ast_print_template(printer, "\n");
    if (node->kind == NODE_SWITCH_CASE) print_indented(printer, node->switch_case.body);
}
