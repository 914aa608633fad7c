#include "rt/ext/tokenizer/token_list.h"

#include "frontend/literal.h"
#include "frontend/parser.h"
#include "tokenizer_stubs.h"

#define TOKEN(name, description) _Static_assert(name == CONSTANT_##name, "the stub and the lexer must agree");
#include "frontend/token.def"

// What follows `__halt_compiler` and three more tokens, normally `();`, is data.
static void cut_at_halt(Tokens *tokens, uint32_t length) {
    int wanted = -1;
    for (size_t i = 0; i + 1 < tokens->count; i++) {
        TokenKind kind = tokens->items[i].kind;
        if (wanted < 0 && kind == T_HALT_COMPILER) {
            wanted = 3;
        } else if (wanted > 0 && !token_kind_is_trivia(kind) && --wanted == 0) {
            Span last = tokens->items[i].span;
            tokens->items[i + 1] = (Token){T_INLINE_HTML, {last.end, length, last.line, last.line}};
            tokens->count = i + 2;
        }
    }
}

// Even without the parser, PHP decodes each string, and warns of an octal escape that overflows.
static void decode_strings(const Source *source, const Tokens *tokens, Diagnostics *diagnostics) {
    VECTOR_FOR_EACH(token, tokens) {
        if (token->kind != T_CONSTANT_ENCAPSED_STRING) continue;
        decode_quoted_string(source_text_of(source, token->span), token->span, diagnostics);
        if (diagnostics_error(diagnostics)) diagnostics->count--;
    }
}

static void report(const Diagnostic *diagnostic, String *file) {
    Location location = {file, diagnostic->span.line};
    Text message = diagnostic->message;
    if (!severity_is_error(diagnostic->severity)) {
        raise_at(diagnostic->severity == SEVERITY_DEPRECATED ? LEVEL_DEPRECATED : LEVEL_COMPILE_WARNING, location, "%s",
                 message.bytes);
        return;
    }
    String *text = string_new(message.bytes, message.length);
    Object *error =
        throwable_new(diagnostic->severity == SEVERITY_PARSE_ERROR ? CLASS(ParseError) : CLASS(CompileError), text, 0);
    string_release(text);
    throwable_set_location(error, location);
    throw_object(error);
}

TokenList token_list_read(const String *code, TokenReading reading) {
    TokenList list = {.code = code};
    if (code->length > SOURCE_SIZE_LIMIT) {
        throw_error(CLASS(ValueError), "Code must not be longer than %d bytes", SOURCE_SIZE_LIMIT);
        return list;
    }
    Source source = {text_of(""), {code->bytes, code->length}};
    ParseOptions options = {.short_open_tag = ini_bool(INI_SHORT_OPEN_TAG)};
    Diagnostics diagnostics = {0};

    memory_use_arena(&list.arena);
    list.tokens = reading == READ_AS_PARSER ? parse_source_to_tokens(&source, options, &diagnostics)
                                            : tokenize_source(&source, options);
    if (reading == READ_AS_LEXER) {
        cut_at_halt(&list.tokens, (uint32_t)code->length);
        decode_strings(&source, &list.tokens, &diagnostics);
    }
    memory_use_arena(NULL);

    VECTOR_FOR_EACH(diagnostic, &diagnostics) {
        if (reading == READ_AS_PARSER)
            report(diagnostic, LITERAL(""));
        else
            raise_at(LEVEL_COMPILE_WARNING, current_location(), "%s", diagnostic->message.bytes);
    }
    return list;
}
