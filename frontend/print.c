// frontend/print.c: the entry to the printer of PHP source, and its templates.
#include "frontend/print_state.h"

static void print_directive(Printer *printer, char directive, const Node *node) {
    if (!node) return;
    switch (directive) {
    case 't': text_append(&printer->output, node->text); break;
    case 'e': ast_print_expression(printer, node); break;
    case 'b': ast_print_body(printer, node); break;
    default:
        assert(directive == 'l');
        NODE_FOR_EACH(item, node) ast_print_template(printer, item_index ? ", %e" : "%e", item);
    }
}

void ast_print_template(Printer *printer, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    for (const char *cursor = template; *cursor; cursor++) {
        if (*cursor != '%')
            text_append_char(&printer->output, *cursor);
        else if (*++cursor == 's')
            text_append_string(&printer->output, va_arg(arguments, const char *));
        else
            print_directive(printer, *cursor, va_arg(arguments, const Node *));
    }
    va_end(arguments);
}

Text ast_print_source(const Node *node, NameStyle names) {
    Printer printer = {.names = names};
    ast_print_expression(&printer, node);
    return text_finish(&printer.output);
}
