<?php
namespace Drawing\Square;

use Drawing\{Named, Polygon};

final class Square extends Polygon { use Named; }
