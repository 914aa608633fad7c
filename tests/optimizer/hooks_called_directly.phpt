--TEST--
Hooks that are called directly still obey overriding, types and the backing value
--FILE--
<?php
class Heat {
    public float $celsius = 0 {
        set {
            if ($value < -273.15) throw new RangeException('too cold');
            $this->celsius = $value;
        }
    }
    public float $fahrenheit {
        get => $this->celsius * 1.8 + 32;
        set { $this->celsius = ($value - 32) / 1.8; }
    }
    public int $reads { get => $this->reads++; }
}
class Clamped extends Heat {
    public float $celsius = 0 { set => min($value, 50); }
}

function warm(Heat $heat, $degrees) {
    $result = $heat->fahrenheit = $degrees;
    return json_encode([$result, $heat->celsius, $heat->fahrenheit]);
}
function reads(Heat $heat) { return $heat->reads + $heat->reads; }

foreach ([new Heat, new Clamped] as $heat) {
    foreach ([212.0, 50, '41', -1000, 'hot'] as $degrees) {
        try {
            echo warm($heat, $degrees), "\n";
        } catch (Throwable $e) {
            echo $e::class, ' on line ', $e->getLine(), ' in ', $e->getTrace()[0]['function'], "\n";
        }
    }
    try { reads($heat); } catch (Error $e) { echo $e->getMessage(), "\n"; }
    $heat->reads = 1;
    echo reads($heat), "\n";
}
--EXPECT--
[212,100,212]
[50,10,50]
["41",5,41]
RangeException on line 5 in $celsius::set
TypeError on line 9 in $fahrenheit::set
Typed property Heat::$reads must not be accessed before initialization
3
[212,50,122]
[50,10,50]
["41",5,41]
[-1000,-573.3333333333334,-1000]
TypeError on line 9 in $fahrenheit::set
Typed property Heat::$reads must not be accessed before initialization
3
