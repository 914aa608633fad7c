// rt/ext/standard/sort_multiple.c: array_multisort(), which sorts the rows of a table whose columns are arrays.
#include "rt/ext/standard/array.h"
#include "rt/ext/standard/sort.h"

typedef struct Column {
    Reference *holder;
    Array *array;
    SortItem *items;
    Comparison comparison;  // NULL until given
    int direction;          // zero until given
} Column;

typedef struct Table {
    Ordering ordering;
    Column *columns;
    size_t column_count;
} Table;

static int compare_rows(Ordering *ordering, const SortItem *left, const SortItem *right) {
    const Table *table = (Table *)ordering;
    for (const Column *column = table->columns; column < table->columns + table->column_count; column++) {
        int order =
            column->comparison(item_value(&column->items[left->position]), item_value(&column->items[right->position]));
        if (order) return column->direction < 0 ? -order : order;
    }
    return 0;
}

static void read_flag(Column *column, int64_t flag, uint32_t position) {
    int64_t kind = flag & ~CONSTANT_SORT_FLAG_CASE;
    bool is_direction = kind == CONSTANT_SORT_ASC || kind == CONSTANT_SORT_DESC;
    if (kind < CONSTANT_SORT_REGULAR || kind > CONSTANT_SORT_NATURAL)
        throw_argument_error(CLASS(ValueError), position, "must be a valid sort flag");
    else if (!column || (is_direction ? column->direction != 0 : column->comparison != NULL))
        throw_argument_error(CLASS(TypeError), position,
                             "must be an array or a sort flag that has not already been specified");
    else if (is_direction)
        column->direction = flag == CONSTANT_SORT_DESC ? -1 : 1;
    else
        column->comparison = sort_comparison_for(flag);
}

static bool read_columns(Table *table, Variadic arguments) {
    Column *column = NULL;
    for (uint32_t i = 0; i < arguments.count && !has_thrown(); i++) {
        Reference *holder = arguments.values[i].reference;
        if (holder->value.tag == TAG_ARRAY) {
            column = &table->columns[table->column_count++];
            *column = (Column){.holder = holder, .array = array_retain(holder->value.array)};
        } else if (holder->value.tag == TAG_INT) {
            read_flag(column, holder->value.integer, i + 1);
        } else {
            throw_argument_error(CLASS(TypeError), i + 1, "must be an array or a sort flag");
        }
    }
    for (size_t i = 1; i < table->column_count && !has_thrown(); i++)
        if (array_count(table->columns[i].array) != array_count(table->columns[0].array))
            throw_error(CLASS(ValueError), "Array sizes are inconsistent");
    return !has_thrown();
}

static void store_column(const Column *column, const SortItem *rows, uint32_t count) {
    Array *sorted = array_new(count);
    for (uint32_t i = 0; i < count; i++) {
        const SortItem *item = &column->items[rows[i].position];
        array_add_renumbering(sorted, array_key_at(column->array, item->position), value_retain(item_value(item)));
    }
    value_replace(&column->holder->value, value_array(sorted));
}

static void sort_table(Table *table) {
    for (Column *column = table->columns; column < table->columns + table->column_count; column++) {
        column->items = sort_items_of(column->array, false);
        if (!column->comparison) column->comparison = sort_comparison_for(CONSTANT_SORT_REGULAR);
    }
    uint32_t count = array_count(table->columns[0].array);
    SortItem *rows = heap_allocate(((size_t)count + 1) * sizeof(SortItem));
    for (uint32_t i = 0; i < count; i++) rows[i] = (SortItem){.position = i};
    sort_items(rows, count, &table->ordering);
    for (size_t i = 0; i < table->column_count && !has_thrown(); i++) store_column(&table->columns[i], rows, count);
    heap_free(rows);
}

void php_array_multisort(UNUSED Reference *first, UNUSED Variadic rest) {
    Variadic arguments = all_arguments();
    Table table = {{compare_rows, true}, heap_allocate(arguments.count * sizeof(Column)), 0};
    if (read_columns(&table, arguments)) sort_table(&table);
    for (size_t i = 0; i < table.column_count; i++) {
        heap_free(table.columns[i].items);
        array_release(table.columns[i].array);
    }
    heap_free(table.columns);
}
