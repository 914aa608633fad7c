// rt/ext/mysqli/warning.c: mysqli_warning, which steps through the rows of SHOW WARNINGS.
#include "rt/ext/mysqli/mysqli.h"

enum { CODE_COLUMN = 1, MESSAGE_COLUMN, COLUMN_COUNT };

typedef struct MysqliWarning {
    MyResult *rows;  // on the present one
} MysqliWarning;

static MysqliStage warning_stage(Object *warning) {
    return NATIVE(MysqliWarning, warning)->rows ? STAGE_USABLE : STAGE_CLOSED;
}

static Value read_warning(Object *warning, uint32_t slot) {
    const Value *row = NATIVE(MysqliWarning, warning)->rows->values;
    if (slot == SLOT_mysqli_warning__sqlstate) return value_from_c("HY000");
    if (slot == SLOT_mysqli_warning__errno) return value_int(value_to_int(row[CODE_COLUMN]));
    return value_string(value_to_string(row[MESSAGE_COLUMN]));
}

static void destroy_warning(Object *warning) { my_result_free(NATIVE(MysqliWarning, warning)->rows); }

const MysqliProperties mysqli_warning_properties = {
    .class = &class_mysqli_warning, .stage = warning_stage, .read = read_warning};
const ObjectHandlers handlers_mysqli_warning = {
    .native_size = NATIVE_SIZE(MysqliWarning), .destroy = destroy_warning, MYSQLI_PROPERTY_HANDLERS};

Value mysqli_fetch_warnings(MyConnection *connection) {
    MyResult *rows = my_query_c(connection, "SHOW WARNINGS") ? my_result_claim(connection, true) : NULL;
    if (!rows || rows->columns->count < COLUMN_COUNT || !my_result_fetch(rows)) {
        my_result_free(rows);
        return VALUE_FALSE;
    }
    Object *warning = object_new(CLASS(mysqli_warning));
    NATIVE(MysqliWarning, warning)->rows = rows;
    return value_object(warning);
}

Value php_mysqli__get_warnings(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return connection && connection->outcome.warning_count ? mysqli_fetch_warnings(connection) : VALUE_FALSE;
}

void php_mysqli_warning____construct(UNUSED Object *self) {}

bool php_mysqli_warning__next(Object *self) {
    MyResult *rows = NATIVE(MysqliWarning, self)->rows;
    return mysqli_has_reached(self, warning_stage(self), STAGE_USABLE) && rows->position < rows->row_count &&
           my_result_fetch(rows);
}
