<?php
namespace Space;

return [strrev('global'), PHP_EOL];
