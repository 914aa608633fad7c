// rt/ext/standard/math.c: the elementary functions.
#include <math.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

Value compute_INF(void) { return value_float(INFINITY); }
Value compute_NAN(void) { return value_float(NAN); }

Value php_abs(Value number) {
    if (number.tag == TAG_FLOAT) return value_float(fabs(number.real));
    return number.integer == INT64_MIN ? value_float(0x1p63) : value_int((int64_t)int_magnitude(number.integer));
}

double php_ceil(Value number) { return number.tag == TAG_FLOAT ? ceil(number.real) : (double)number.integer; }
double php_floor(Value number) { return number.tag == TAG_FLOAT ? floor(number.real) : (double)number.integer; }

double php_sin(double number) { return sin(number); }
double php_cos(double number) { return cos(number); }
double php_tan(double number) { return tan(number); }
double php_asin(double number) { return asin(number); }
double php_acos(double number) { return acos(number); }
double php_atan(double number) { return atan(number); }
double php_atan2(double y, double x) { return atan2(y, x); }
double php_sinh(double number) { return sinh(number); }
double php_cosh(double number) { return cosh(number); }
double php_tanh(double number) { return tanh(number); }
double php_asinh(double number) { return asinh(number); }
double php_acosh(double number) { return acosh(number); }
double php_atanh(double number) { return atanh(number); }
double php_exp(double number) { return exp(number); }
double php_expm1(double number) { return expm1(number); }
double php_log10(double number) { return log10(number); }
double php_log1p(double number) { return log1p(number); }
double php_sqrt(double number) { return __builtin_elementwise_sqrt(number); }  // one instruction, with no errno
double php_hypot(double x, double y) { return hypot(x, y); }
double php_pi(void) { return M_PI; }
double php_deg2rad(double degrees) { return degrees / 180.0 * M_PI; }
double php_rad2deg(double radians) { return radians / M_PI * 180.0; }
bool php_is_finite(double number) { return isfinite(number); }
bool php_is_infinite(double number) { return isinf(number); }
bool php_is_nan(double number) { return isnan(number); }
double php_fmod(double dividend, double divisor) { return fmod(dividend, divisor); }
double php_fdiv(double dividend, double divisor) { return dividend / divisor; }
double php_fpow(double number, double exponent) { return pow(number, exponent); }
Value php_pow(Value number, Value exponent) { return arithmetic(ARITHMETIC_POWER, number, exponent); }

double php_log(double number, double base) {
    if (base == M_E) return log(number);
    if (base == 2) return log2(number);
    if (base == 10) return log10(number);
    if (base == 1) return NAN;
    if (base <= 0) throw_argument_error(CLASS(ValueError), 2, "must be greater than 0");
    return log(number) / log(base);
}

int64_t php_intdiv(int64_t dividend, int64_t divisor) {
    if (divisor == 0)
        throw_error(CLASS(DivisionByZeroError), "Division by zero");
    else if (divisor == -1 && dividend == INT64_MIN)
        throw_error(CLASS(ArithmeticError), "Division of PHP_INT_MIN by -1 is not an integer");
    else
        return dividend / divisor;
    return 0;
}
