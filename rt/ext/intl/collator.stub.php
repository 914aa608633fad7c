<?php

#[Alias('Collator::create')] function collator_create(string $locale): ?Collator {}
#[Alias('Collator::compare')] function collator_compare(Collator $object, string $string1, string $string2): int|false {}
#[Alias('Collator::getAttribute')] function collator_get_attribute(Collator $object, int $attribute): int|false {}
#[Alias('Collator::setAttribute')] function collator_set_attribute(Collator $object, int $attribute, int $value): bool {}
#[Alias('Collator::getStrength')] function collator_get_strength(Collator $object): int {}
#[Alias('Collator::setStrength')] function collator_set_strength(Collator $object, int $strength): true {}
#[Alias('Collator::sort')] function collator_sort(Collator $object, array &$array, int $flags = Collator::SORT_REGULAR): bool {}
#[Alias('Collator::sortWithSortKeys')] function collator_sort_with_sort_keys(Collator $object, array &$array): bool {}
#[Alias('Collator::asort')] function collator_asort(Collator $object, array &$array, int $flags = Collator::SORT_REGULAR): bool {}
#[Alias('Collator::getLocale')] function collator_get_locale(Collator $object, int $type): string|false {}
#[Alias('Collator::getErrorCode')] function collator_get_error_code(Collator $object): int|false {}
#[Alias('Collator::getErrorMessage')] function collator_get_error_message(Collator $object): string|false {}
#[Alias('Collator::getSortKey')] function collator_get_sort_key(Collator $object, string $string): string|false {}

#[Handlers, NotSerializable, NotCloneable, Tentative]
class Collator {
    public const int DEFAULT_VALUE = -1;
    public const int PRIMARY = 0;
    public const int SECONDARY = 1;
    public const int TERTIARY = 2;
    public const int DEFAULT_STRENGTH = 2;
    public const int QUATERNARY = 3;
    public const int IDENTICAL = 15;
    public const int OFF = 16;
    public const int ON = 17;
    public const int SHIFTED = 20;
    public const int NON_IGNORABLE = 21;
    public const int LOWER_FIRST = 24;
    public const int UPPER_FIRST = 25;
    public const int FRENCH_COLLATION = 0;
    public const int ALTERNATE_HANDLING = 1;
    public const int CASE_FIRST = 2;
    public const int CASE_LEVEL = 3;
    public const int NORMALIZATION_MODE = 4;
    public const int STRENGTH = 5;
    public const int HIRAGANA_QUATERNARY_MODE = 6;
    public const int NUMERIC_COLLATION = 7;
    public const int SORT_REGULAR = 0;
    public const int SORT_STRING = 1;
    public const int SORT_NUMERIC = 2;

    public function __construct(string $locale) {}
    public static function create(string $locale): ?Collator {}
    public function compare(string $string1, string $string2): int|false {}
    public function sort(array &$array, int $flags = Collator::SORT_REGULAR): bool {}
    public function sortWithSortKeys(array &$array): bool {}
    public function asort(array &$array, int $flags = Collator::SORT_REGULAR): bool {}
    public function getAttribute(int $attribute): int|false {}
    public function setAttribute(int $attribute, int $value): bool {}
    public function getStrength(): int {}
    public function setStrength(int $strength): true {}
    public function getLocale(int $type): string|false {}
    public function getErrorCode(): int|false {}
    public function getErrorMessage(): string|false {}
    public function getSortKey(string $string): string|false {}
}
