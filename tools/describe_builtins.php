<?php
// Prints a line for each function, class, member and constant of the extensions named, or of all that are loaded:
// the extension, the symbol and its signature, separated by tabs. tools/compare-builtins reads it.

function describe_default(ReflectionParameter $parameter): string
{
    if (!$parameter->isDefaultValueAvailable()) {
        return $parameter->isOptional() && !$parameter->isVariadic() ? ' = ?' : '';
    }
    return ' = ' . json_encode(@$parameter->getDefaultValue(), JSON_PARTIAL_OUTPUT_ON_ERROR);
}

function describe_function(ReflectionFunctionAbstract $function): string
{
    $parameters = array_map(
        fn (ReflectionParameter $parameter): string => ltrim($parameter->getType() . ' ')
            . ($parameter->isPassedByReference() ? '&' : '') . ($parameter->isVariadic() ? '...' : '')
            . '$' . $parameter->name . describe_default($parameter),
        $function->getParameters(),
    );
    $result = $function->hasTentativeReturnType()
        ? 'tentative ' . $function->getTentativeReturnType()
        : $function->getReturnType();
    return ($function->isDeprecated() ? 'deprecated ' : '') . '(' . implode(', ', $parameters) . "): $result";
}

function describe_modifiers(int $modifiers): string
{
    return implode(' ', Reflection::getModifierNames($modifiers)) . ' ';
}

/** @return iterable<string, string> */
function describe_class(ReflectionClass $class): iterable
{
    $interfaces = $class->getInterfaceNames();
    sort($interfaces);
    $parent = $class->getParentClass() ? 'extends ' . $class->getParentClass()->name . ' ' : '';
    yield $class->name => describe_modifiers($class->getModifiers()) . $parent . implode(', ', $interfaces);
    foreach ($class->getMethods() as $method) {
        if ($method->class === $class->name) {
            yield "$class->name::$method->name()" => describe_modifiers($method->getModifiers())
                . describe_function($method);
        }
    }
    foreach ($class->getProperties() as $property) {
        if ($property->class === $class->name) {
            yield "$class->name::\$$property->name" => describe_modifiers($property->getModifiers())
                . $property->getType();
        }
    }
    foreach ($class->getReflectionConstants() as $constant) {
        if ($constant->class === $class->name) {
            yield "$class->name::$constant->name" => @var_export($constant->getValue(), true);
        }
    }
}

/** @return iterable<string, string> */
function describe_extension(ReflectionExtension $extension): iterable
{
    foreach ($extension->getFunctions() as $function) {
        yield "$function->name()" => describe_function($function);
    }
    foreach ($extension->getClasses() as $class) {
        yield from describe_class($class);
    }
    // Many values depend on the machine or on a library's version, so only types are compared.
    foreach ($extension->getConstants() as $name => $value) {
        yield $name => get_debug_type($value);
    }
}

foreach (array_slice($argv, 1) ?: get_loaded_extensions() as $name) {
    foreach (describe_extension(new ReflectionExtension($name)) as $symbol => $signature) {
        echo $name, "\t", $symbol, "\t", strtr(trim($signature), "\n\t", '  '), "\n";
    }
}
